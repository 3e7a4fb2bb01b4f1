#pragma once

#include "core/hand/joint.hpp"

#include <compare>

namespace handscope {

/// `first` and `second` are hands whose sides the columns' names do not give. `any` is whatever the row is about.
enum class Owner : std::uint8_t { any, left, right, first, second, head };
inline constexpr EnumNames<Owner> owner_names{{"any", "left", "right", "first", "second", "head"}};

// clang-format off
/// `mRC` is row R and column C of a rotation matrix.
enum class Field : std::uint8_t {
    px, py, pz, qx, qy, qz, qw, m00, m01, m02, m10, m11, m12, m20, m21, m22,
    vx, vy, vz, wx, wy, wz, radius,
    flags, tracked, valid, active, lost, confidence,
    side, is_left, is_right, joint, time, frame, focused,
};
inline constexpr EnumNames<Field> field_names{{
    "px", "py", "pz", "qx", "qy", "qz", "qw", "m00", "m01", "m02", "m10", "m11", "m12", "m20", "m21", "m22",
    "vx", "vy", "vz", "wx", "wy", "wz", "radius",
    "flags", "tracked", "valid", "active", "lost", "confidence",
    "side", "is_left", "is_right", "joint", "time", "frame", "focused",
}};
// clang-format on

constexpr Field operator+(Field first, std::size_t later) {
    return static_cast<Field>(std::to_underlying(first) + later);
}

constexpr bool is_position(Field field) {
    return field <= Field::pz;
}

constexpr bool is_rotation(Field field) {
    return field >= Field::qx && field <= Field::m22;
}

/// What a log's column holds.
struct ColumnRole {
    Owner owner = Owner::any;
    /// Empty for the whole hand, or for the joint that the row names.
    std::optional<Joint> joint;
    Field field = Field::px;

    auto operator<=>(const ColumnRole&) const = default;
};

} // namespace handscope
