#include "core/base/text.hpp"
#include "core/health/fault.hpp"

namespace handscope {

namespace {

struct Wording {
    FaultCode code;
    /// Both may have {joints}, {value}, {expected}, {toolkit}, {option} and {digits}.
    std::string_view message;
    std::string_view remedy;
};

constexpr std::string_view guard_finite = "This is the runtime's fault: report it with this recording. Until then, "
                                          "skip any value that is not finite and near.";
constexpr std::string_view check_each_joint = "OpenXR promises VALID on every joint of an active hand and on none of "
                                              "an inactive one. Test both the hand and each "
                                              "joint's flags before you use a pose.";
constexpr std::string_view ignore_teleports = "Tracking was probably lost while the flags stayed set. Drop what is "
                                              "held, and do not derive a velocity across such a frame.";
constexpr std::string_view keep_own_lengths =
    "Report it to the runtime's makers. Drive the model with rotations only, so that it keeps its own bone lengths.";

constexpr std::string_view convert_axes =
    "Read the recording with --axes {option}. If a runtime gave these poses, convert them where they are received.";
constexpr std::string_view reorder_joints = "Check the table that gives each joint its number: OpenXR has the palm "
                                            "first and then the wrist, and each digit from its base to its tip.";
constexpr std::string_view own_velocities = "Throws will go wrong. Take velocities from the change of pose between "
                                            "frames, and report it to the runtime's makers.";

Wording wording_of(Symptom symptom) {
    using enum FaultCode;
    switch (symptom) {
    case Symptom::pose_not_finite:
        return {non_finite, "NaN or infinity under a VALID bit in the pose of {joints}", guard_finite};
    case Symptom::velocity_not_finite:
        return {non_finite, "NaN or infinity in the valid velocity of {joints}", guard_finite};
    case Symptom::absurdly_far:
        return {non_finite, "A VALID position {value:.3g} m from the origin for {joints}", guard_finite};
    case Symptom::quaternion_length:
        return {bad_orientation, "A VALID quaternion of length {value:.3f}, not 1, for {joints}",
                "Skip a zero quaternion and normalise any other, or it will scale the mesh. Report it to the runtime's "
                "makers."};
    case Symptom::none_valid:
        return {invalid_joints, "The hand is active, but none of its joints is VALID", check_each_joint};
    case Symptom::some_invalid:
        return {invalid_joints, "The hand is active, but VALID is missing on {joints}", check_each_joint};
    case Symptom::valid_while_inactive:
        return {invalid_joints, "The hand is inactive, but VALID is set on {joints}", check_each_joint};
    case Symptom::other_hand:
        return {wrong_hand, "The joints form the other hand: the thumb and the fingers' curl are mirrored",
                "Check that the left and right trackers are not swapped. If they are not, one axis is mirrored, as in "
                "Unity's and Unreal's left-handed conventions: --axes unity and --axes unreal read those."};
    case Symptom::foreign_mirror:
        return {wrong_hand, "The joints form the other hand, as they do in {toolkit}'s left-handed convention",
                convert_axes};
    case Symptom::hand_size:
        return {hand_scale, "The hand is {value:.3g} times the size of an average one",
                "Joints must be in metres, with no world scale."};
    case Symptom::frozen:
        return {frozen, "The pose of {joints} does not change at all while TRACKED",
                "Real tracking always trembles, so this is a stale or synthetic pose. Check whether controllers stand "
                "in for "
                "the hands or a stream has stalled, and treat a long repeat as lost tracking."};
    case Symptom::stale_fingers:
        return {frozen, "The fingers do not move at all against the wrist, which does",
                "Only the wrist is being updated. Check whether a controller stands in for the hand, or the fingers' "
                "stream has stalled."};
    case Symptom::slow_updates:
        return {
            low_update_rate, "The hand is updated at only {value:.3g} Hz, in frames at {expected:.0f} Hz",
            "The frames between repeat the last pose, so the hand stutters. Check the tracker's rate and the link's "
            "bandwidth, and take speeds only between poses that differ."};
    case Symptom::pop:
        return {jump, "The hand pops {value:.0f} mm aside and is back after {expected:.0f} ms", ignore_teleports};
    case Symptom::head_coupled:
        return {
            head_coupled,
            "The hand swims when the head turns, as if the head's pose lagged by about {value:.0f} ms, give or take "
            "{expected:.0f}",
            "The hand is placed with a head pose from another moment than the camera's picture. Locate both for the "
            "same time, or report it to the runtime's makers."};
    case Symptom::linear_velocity:
        return {
            wrong_velocity,
            "The velocity of {joints} does not match the movement: {value:.2f} m/s is reported, at {expected:.2f} m/s",
            own_velocities};
    case Symptom::angular_velocity:
        return {wrong_velocity,
                "The angular velocity of {joints} does not match the turning: {value:.1f} rad/s is reported, at "
                "{expected:.1f} rad/s",
                own_velocities};
    case Symptom::diameters:
        return {bad_radius, "The radii are {value:.1f} times those of a hand of this size, so they may be diameters",
                "Halve them for colliders, and use the center metric for pinches."};
    case Symptom::swapped_joints: return {swapped_joints, "These joints have changed places: {joints}", reorder_joints};
    case Symptom::swapped_fingers:
        return {swapped_joints, "These digits have changed places: {digits}", reorder_joints};
    case Symptom::foreign_axes:
        return {bone_axis, "-Z does not point along the bone on {joints}: they follow {toolkit}'s convention",
                convert_axes};
    case Symptom::jump:
        return {jump, "The hand moves {value:.0f} mm in one frame of {expected:.0f} ms", ignore_teleports};
    case Symptom::jump_to_head:
        return {jump, "The hand moves {value:.0f} mm, to the head, in one frame of {expected:.0f} ms",
                ignore_teleports};
    case Symptom::jump_to_origin:
        return {jump, "The hand moves {value:.0f} mm, to the origin, in one frame of {expected:.0f} ms",
                ignore_teleports};
    case Symptom::collapsed:
        return {jump, "Every joint is at one point, {value:.0f} mm from the origin", ignore_teleports};
    case Symptom::radius:
        return {bad_radius,
                "Impossible radii on {joints}: {value:.1f} mm at worst, where above 0 and up to {expected:.0f} mm is "
                "plausible",
                "Use radii of your own for colliders, and the center metric for pinches."};
    case Symptom::uniform_radii:
        return {uniform_radii, "Every joint has the same radius, {value:.1f} mm",
                "It is a placeholder, not a measurement. Use radii of your own for colliders, and the center metric "
                "for pinches."};
    case Symptom::bone_axis:
        return {bone_axis, "-Z does not point along the bone on {joints}: up to {value:.0f}° off",
                "The orientations are not in OpenXR's axes, so a model will twist. Correct them where they are "
                "converted, or "
                "build them from the positions."};
    case Symptom::bone_roll:
        return {bone_roll, "Rolled about the bone by up to {value:.0f}°: {joints}",
                "+Y must point out of the back of each digit, through the nail, or it will bend sideways. Turn these "
                "joints "
                "back about Z."};
    case Symptom::implausible_bone:
        return {bone_length,
                "Implausible bones at {joints}: {value:.0f} mm at worst, where about {expected:.0f} mm is usual",
                keep_own_lengths};
    case Symptom::drifting_bone:
        return {bone_length, "Bones change length at {joints}: from {expected:.1f} mm to {value:.1f} mm at worst",
                keep_own_lengths};
    case Symptom::palm_placement:
        return {palm_placement, "The palm is up to {value:.0f} mm from the middle of the middle metacarpal",
                "Engines hang the whole model on the palm. Take the point halfway between middle_metacarpal and "
                "middle_proximal instead."};
    case Symptom::active_unfocused:
        return {active_unfocused, "The hand is active while the session has no focus",
                "OpenXR makes hands inactive without focus. Test the focus yourself, or gestures meant for a system "
                "menu will reach your app."};
    case Symptom::hand_lost:
        return {tracking_loss, "Tracking is lost",
                "Normal when a hand leaves the cameras' view or hides behind the other. Make sure that your app ends a "
                "grab cleanly."};
    case Symptom::focus_lost:
        return {tracking_loss, "The hand is gone because the session lost focus",
                "Normal while a system menu is open."};
    case Symptom::not_tracked:
        return {estimate, "VALID but not TRACKED, so an estimate: {joints}",
                "Normal for joints that the cameras cannot see. Draw them, but base no gesture on them."};
    case Symptom::frame_gap:
        return {frame_gap, "Frames are missing: up to {value:.0f} ms between two, where {expected:.1f} ms is usual",
                "The source or the computer stalled. Use the frames' own times for speeds and delays."};
    case Symptom::jitter:
        return {jitter, "Positions shake by up to {value:.1f} mm (RMS) from frame to frame: {joints}",
                "Try better light. Smooth what you draw, and keep the pinch thresholds several times this far apart."};
    case Symptom::no_hands: break;
    }
    return {no_hands, "No hand is active at any time, so there is nothing to check",
            "Run handscope doctor to see why."};
}

std::string name_joints(JointSet joints) {
    if (joints == JointSet::all()) {
        return "every joint";
    }
    std::vector<std::string> names;
    for (const Joint joint : joints) {
        names.emplace_back(joint_names[joint]);
    }
    return first_few(names);
}

std::string fill_in(std::string_view text, const Fault& worst, JointSet joints) {
    std::vector<std::string_view> digits;
    for (const Digit digit : all_digits) {
        if (worst.joints.has(joints_of(digit).back())) {
            digits.push_back(digit_names[digit]);
        }
    }
    return fmt::format(fmt::runtime(text), fmt::arg("joints", name_joints(joints)), fmt::arg("value", worst.value),
                       fmt::arg("expected", worst.expected), fmt::arg("toolkit", axes_titles[worst.axes]),
                       fmt::arg("option", axes_names[worst.axes]),
                       fmt::arg("digits", fmt::to_string(fmt::join(digits, " and "))));
}

} // namespace

FaultCode code_of(Symptom symptom) {
    return wording_of(symptom).code;
}

std::string describe(const Fault& worst, JointSet joints) {
    return fill_in(wording_of(worst.symptom).message, worst, joints);
}

std::string remedy_for(const Fault& worst) {
    return fill_in(wording_of(worst.symptom).remedy, worst, worst.joints);
}

} // namespace handscope
