#pragma once

#include "core/base/enum_array.hpp"

#include <cstdint>

namespace handscope {

// clang-format off
/// In the order that we write them. Those up to `flags` are required.
enum class Column : std::uint8_t {
    time_s, hand, joint, px, py, pz, qx, qy, qz, qw, radius, flags,
    active, focused, origin,
    vx, vy, vz, wx, wy, wz, velocity_flags,
    space, data_source, interaction_pinch, aim_pinch,
    head_px, head_py, head_pz, head_qx, head_qy, head_qz, head_qw, head_flags,
};
inline constexpr std::size_t column_count = 34;
inline constexpr EnumNames<Column, column_count> column_names{{
    "time_s", "hand", "joint", "px", "py", "pz", "qx", "qy", "qz", "qw", "radius", "flags",
    "active", "focused", "origin",
    "vx", "vy", "vz", "wx", "wy", "wz", "velocity_flags",
    "space", "data_source", "interaction_pinch", "aim_pinch",
    "head_px", "head_py", "head_pz", "head_qx", "head_qy", "head_qz", "head_qw", "head_flags",
}};
// clang-format on

} // namespace handscope
