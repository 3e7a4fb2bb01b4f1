#pragma once

#include "core/base/enum_array.hpp"

#include <cstdint>

namespace handscope {

enum class PanelId : std::uint8_t { joints, pinch, rig, health, runtime };
inline constexpr auto all_panels = enumerators<PanelId, 5>();
inline constexpr EnumNames<PanelId, 5> panel_names{{"joints", "pinch", "rig", "health", "runtime"}};

} // namespace handscope
