#pragma once

#include "core/health/finding.hpp"

namespace handscope {

/// What a check saw. Several can share a code; wording.cpp has the code and the words of each.
enum class Symptom : std::uint8_t {
    pose_not_finite,
    velocity_not_finite,
    absurdly_far,
    quaternion_length,
    none_valid,
    some_invalid,
    valid_while_inactive,
    other_hand,
    foreign_mirror,
    hand_size,
    frozen,
    stale_fingers,
    slow_updates,
    jump,
    pop,
    jump_to_head,
    jump_to_origin,
    collapsed,
    head_coupled,
    linear_velocity,
    angular_velocity,
    radius,
    diameters,
    uniform_radii,
    swapped_joints,
    swapped_fingers,
    bone_axis,
    foreign_axes,
    bone_roll,
    implausible_bone,
    drifting_bone,
    palm_placement,
    active_unfocused,
    hand_lost,
    focus_lost,
    not_tracked,
    frame_gap,
    jitter,
    no_hands,
};

/// One frame's worth of a fault.
struct Fault {
    Symptom symptom = Symptom::pose_not_finite;
    JointSet joints;
    /// In the units that the symptom's message gives.
    float value = 0;
    float expected = 0;
    /// How many times its limit the value is. The greatest is the one to report.
    float excess = 1;
    /// For a fault that shows only once it has lasted.
    std::optional<Time> since;
    /// The convention that would explain it.
    Axes axes = Axes::openxr;
};

FaultCode code_of(Symptom symptom);
/// The message for the worst frame of a fault on `joints`.
std::string describe(const Fault& worst, JointSet joints);
std::string remedy_for(const Fault& worst);

} // namespace handscope
