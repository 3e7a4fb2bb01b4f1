#pragma once

#include "core/hand/completion.hpp"

#include <vector>

namespace handscope {

enum class Quantity : std::uint8_t { position, orientation, linear_velocity, angular_velocity, radius, bone_length };

struct QuantityFormat {
    std::string_view title;
    std::string_view unit;
    int components;
    int decimals;
};
inline constexpr EnumArray<Quantity, QuantityFormat> quantity_formats{{{{"Position", "m", 3, 4},
                                                                        {"Orientation", "", 4, 3},
                                                                        {"Velocity", "m/s", 3, 3},
                                                                        {"Angular velocity", "rad/s", 3, 2},
                                                                        {"Radius", "mm", 1, 1},
                                                                        {"Bone length", "mm", 1, 1}}}};
inline constexpr std::array<std::string_view, 4> component_names{"x", "y", "z", "w"};

struct JointQuantity {
    Side side = Side::right;
    Joint joint = Joint::index_tip;
    Quantity quantity = Quantity::position;
    bool humanoid_axes = false;

    bool operator==(const JointQuantity&) const = default;
};

/// As reported, NaN included, but only under its own VALID bit.
std::optional<glm::vec4> value_of(const Frame& frame, const JointQuantity& what);

inline bool is_unrecorded(const Unrecorded& unrecorded, const JointQuantity& what) {
    return (what.quantity == Quantity::orientation ? unrecorded.orientations : unrecorded.positions).has(what.joint);
}

/// Whether it is a velocity of a hand that reports none.
bool must_be_derived(const Frame& frame, const JointQuantity& what);

/// A joint in the frame before.
struct EarlierJoint {
    Time time{};
    Location location;
};

/// The reported value, or else the velocity since the frame before where it must be derived.
std::optional<glm::vec4> shown_value(const Frame& frame, const JointQuantity& what, const EarlierJoint& before);

/// One quantity over time, with NaN where there is no value.
struct JointSeries {
    JointQuantity what;
    std::vector<Time> times;
    std::array<std::vector<float>, 4> components;
    bool has_derived_values = false;
    EarlierJoint latest;

    void add(const Frame& frame);
    void append(const JointSeries& later);
    void drop_before(Time time);
};

} // namespace handscope
