#pragma once

#include "core/base/enum_array.hpp"

#include <cstdint>

namespace handscope {

enum class PanelId : std::uint8_t { joints, pinch, rig, runtime };
inline constexpr EnumNames<PanelId, 4> panel_names{{"joints", "pinch", "rig", "runtime"}};

} // namespace handscope
