#pragma once

#include "core/base/enum_array.hpp"

#include <cstdint>

namespace handscope {

enum class Severity : std::uint8_t { error, warning, info };
inline constexpr EnumNames<Severity> severity_names{{"error", "warning", "info"}};

} // namespace handscope
