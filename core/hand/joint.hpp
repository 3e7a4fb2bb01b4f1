#pragma once

#include "core/base/enum_array.hpp"

#include <cstdint>
#include <span>

namespace handscope {

enum class Side : std::uint8_t { left, right };
inline constexpr auto both_sides = enumerators<Side>();
inline constexpr EnumNames<Side> side_names{{"left", "right"}};
inline constexpr EnumNames<Side> side_titles{{"Left", "Right"}};

template <class Value>
using PerSide = EnumArray<Side, Value>;

constexpr Side opposite(Side side) {
    return side == Side::left ? Side::right : Side::left;
}

// clang-format off
/// In OpenXR's order.
enum class Joint : std::uint8_t {
    palm, wrist,
    thumb_metacarpal, thumb_proximal, thumb_distal, thumb_tip,
    index_metacarpal, index_proximal, index_intermediate, index_distal, index_tip,
    middle_metacarpal, middle_proximal, middle_intermediate, middle_distal, middle_tip,
    ring_metacarpal, ring_proximal, ring_intermediate, ring_distal, ring_tip,
    little_metacarpal, little_proximal, little_intermediate, little_distal, little_tip,
};
inline constexpr std::size_t joint_count = enum_size<Joint>;
inline constexpr EnumNames<Joint> joint_names{{
    "palm", "wrist",
    "thumb_metacarpal", "thumb_proximal", "thumb_distal", "thumb_tip",
    "index_metacarpal", "index_proximal", "index_intermediate", "index_distal", "index_tip",
    "middle_metacarpal", "middle_proximal", "middle_intermediate", "middle_distal", "middle_tip",
    "ring_metacarpal", "ring_proximal", "ring_intermediate", "ring_distal", "ring_tip",
    "little_metacarpal", "little_proximal", "little_intermediate", "little_distal", "little_tip",
}};
// clang-format on
inline constexpr auto all_joints = enumerators<Joint>();

template <class Value>
using PerJoint = EnumArray<Joint, Value>;

enum class Digit : std::uint8_t { thumb, index, middle, ring, little };
inline constexpr auto all_digits = enumerators<Digit>();
inline constexpr std::array all_fingers{Digit::index, Digit::middle, Digit::ring, Digit::little};
inline constexpr EnumNames<Digit> digit_names{{"thumb", "index", "middle", "ring", "little"}};

template <class Value>
using PerDigit = EnumArray<Digit, Value>;

/// From metacarpal to tip.
constexpr std::span<const Joint> joints_of(Digit digit) {
    const std::span<const Joint> joints{all_joints};
    return digit == Digit::thumb ? joints.subspan(2, 4) : joints.subspan(1 + 5 * std::to_underlying(digit), 5);
}

constexpr std::optional<Digit> digit_of(Joint joint) {
    if (joint <= Joint::wrist) {
        return std::nullopt;
    }
    return static_cast<Digit>((std::to_underlying(joint) - 1) / 5);
}

constexpr bool is_tip(Joint joint) {
    return digit_of(joint) && joints_of(*digit_of(joint)).back() == joint;
}

constexpr bool is_metacarpal(Joint joint) {
    return digit_of(joint) && joints_of(*digit_of(joint)).front() == joint;
}

/// The next joint towards the wrist, which has none.
constexpr std::optional<Joint> parent_of(Joint joint) {
    if (joint == Joint::wrist) {
        return std::nullopt;
    }
    return joint == Joint::palm || is_metacarpal(joint) ? Joint::wrist
                                                        : static_cast<Joint>(std::to_underlying(joint) - 1);
}

/// The next joint along a digit.
constexpr std::optional<Joint> child_of(Joint joint) {
    if (!digit_of(joint) || is_tip(joint)) {
        return std::nullopt;
    }
    return static_cast<Joint>(std::to_underlying(joint) + 1);
}

/// Every joint after its parent.
inline constexpr auto joints_from_wrist = [] {
    auto joints = all_joints;
    std::swap(joints[0], joints[1]);
    return joints;
}();

} // namespace handscope
