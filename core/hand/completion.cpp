#include "core/hand/completion.hpp"

#include "core/hand/anatomy.hpp"
#include "core/hand/geometry.hpp"
#include "core/hand/proportions.hpp"

#include <array>

namespace handscope {

namespace {

constexpr JointSet palm_joints = metacarpals | JointSet{Joint::wrist};
constexpr JointSet spanning_knuckles{Joint::index_proximal, Joint::middle_proximal, Joint::little_proximal};
constexpr std::uint8_t position_bits = 10;

std::optional<Joint> root_among(JointSet recorded) {
    for (const Joint root : {Joint::wrist, Joint::middle_metacarpal, Joint::thumb_metacarpal, Joint::palm}) {
        if (recorded.has(root) && recorded.has_all(spanning_knuckles)) {
            return root;
        }
    }
    return std::nullopt;
}

/// From the middle knuckle, with axes as long as the palm is large.
glm::mat3 palm_frame(const auto& position_of, Joint root) {
    const glm::vec3 along = position_of(Joint::middle_proximal) - position_of(root);
    const glm::vec3 across = position_of(Joint::little_proximal) - position_of(Joint::index_proximal);
    const glm::vec3 forward = glm::normalize(along);
    const glm::vec3 normal = glm::normalize(glm::cross(across, along));
    return glm::mat3{glm::cross(forward, normal), normal, forward} * (glm::length(along) + glm::length(across));
}

/// The position flags that all of those joints have.
std::uint8_t shared_bits(const Hand& hand, JointSet joints) {
    std::uint8_t bits = position_bits;
    for (const Joint joint : joints) {
        bits &= hand.joints[joint].flags.bits;
    }
    return bits;
}

void set_position(JointSample& joint, const glm::vec3& position, std::uint8_t bits) {
    if (bits != 0 && is_finite(position) && !joint.flags.has(Flag::position_valid)) {
        joint.pose.position = position;
        joint.flags.bits |= bits;
    }
}

/// The quaternion of the axes whose +X is `hinge` and whose -Z is `along`. Both are unit vectors, square to each other.
void set_orientation(JointSample& joint, const glm::vec3& hinge, const glm::vec3& along, std::uint8_t bits) {
    if (bits != 0 && std::isfinite(hinge.x)) {
        joint.pose.orientation = glm::quat_cast(glm::mat3{hinge, glm::cross(hinge, along), -along});
        joint.flags.bits |= static_cast<std::uint8_t>(bits >> 1U);
    }
}

glm::vec3 square_to(const glm::vec3& direction, const glm::vec3& v) {
    return glm::normalize(v - glm::dot(v, direction) * direction);
}

/// The axis that a digit bends about where it is bent, and the usual one where it is straight.
glm::vec3 hinge_of(const glm::vec3& usual, const std::array<glm::vec3, 3>& bones) {
    constexpr float trust_in_usual = 0.4F;
    glm::vec3 hinge = trust_in_usual * usual;
    for (const glm::vec3& bend : {glm::cross(bones[1], bones[0]), glm::cross(bones[2], bones[1])}) {
        // Either way round, since a digit can also bend backwards.
        if (const float match = glm::dot(bend, usual); std::isfinite(match)) {
            hinge += match * bend;
        }
    }
    return hinge;
}

} // namespace

JointSample derive_palm(const Hand& hand) {
    const JointSample& base = hand.joints[Joint::middle_metacarpal];
    const JointSample& knuckle = hand.joints[Joint::middle_proximal];
    return {{{(base.pose.position + knuckle.pose.position) / 2.0F, base.pose.orientation},
             {static_cast<std::uint8_t>(base.flags.bits & knuckle.flags.bits)}}};
}

bool can_be_completed(JointSet recorded) {
    return root_among(recorded).has_value();
}

HandCompleter::HandCompleter(const Unrecorded& unrecorded)
    : unrecorded_{unrecorded}, root_{root_among(~unrecorded.positions)} {
    for (const Side side : root_ ? std::span<const Side>{both_sides} : std::span<const Side>{}) {
        const PerJoint<Pose> average = pose_hand(shapes::open(), side);
        const glm::mat3 to_frame =
            glm::inverse(palm_frame([&](Joint joint) { return average[joint].position; }, *root_));
        for (const Joint joint : palm_joints) {
            average_[side][joint] = to_frame * (average[joint].position - average[Joint::middle_proximal].position);
        }
    }
}

void HandCompleter::place_palm_joints(Hand& hand, Side side) const {
    const auto at = [&](Joint joint) { return hand.joints[joint].pose.position; };
    const glm::mat3 frame = palm_frame(at, *root_);
    const std::uint8_t bits = shared_bits(hand, spanning_knuckles | JointSet{*root_});
    for (const Joint joint : unrecorded_.positions& palm_joints) {
        set_position(hand.joints[joint], at(Joint::middle_proximal) + frame * average_[side][joint], bits);
    }
}

void HandCompleter::place_tips(Hand& hand) const {
    for (const Joint tip : unrecorded_.positions& tips) {
        const JointSample& distal = hand.joints[parents[tip]];
        const Joint before = parents[parents[tip]];
        const glm::vec3 bone = distal.pose.position - hand.joints[before].pose.position;
        const auto turn = distal.orientation();
        const glm::vec3 along = turn ? *turn * glm::vec3{0, 0, -glm::length(bone)} : bone;
        set_position(hand.joints[tip], distal.pose.position + along * usual_lengths[tip] / usual_lengths[parents[tip]],
                     shared_bits(hand, {before, parents[tip]}));
    }
}

void HandCompleter::turn_joints(Hand& hand, Side side) const {
    JointPositions at;
    for (const Joint joint : all_joints) {
        at[joint] = hand.joints[joint].has_position() ? hand.joints[joint].pose.position : glm::vec3{NAN};
    }
    const PalmAxes palm = palm_axes(at, side);
    const std::uint8_t palm_bits = shared_bits(hand, spanning_knuckles | JointSet{Joint::middle_metacarpal});
    const glm::vec3 straight_hinge = usual_hinge(palm, Digit::middle, side);
    const auto turn = [&](Joint joint, const glm::vec3& hinge, const glm::vec3& along, Joint end) {
        if (unrecorded_.orientations.has(joint)) {
            set_orientation(hand.joints[joint], square_to(along, hinge), along,
                            palm_bits & hand.joints[joint].flags.bits & hand.joints[end].flags.bits);
        }
    };
    turn(Joint::wrist, straight_hinge, glm::normalize(at[Joint::middle_proximal] - at[Joint::wrist]), Joint::wrist);
    turn(Joint::palm, straight_hinge, palm.forward, Joint::palm);
    for (const Digit digit : all_digits) {
        const auto joints = joints_of(digit).last<4>();
        if (digit != Digit::thumb) {
            const Joint base = parents[joints[0]];
            turn(base, straight_hinge, glm::normalize(at[joints[0]] - at[base]), joints[0]);
        }
        std::array<glm::vec3, 3> bones{};
        for (std::size_t index = 0; index < bones.size(); ++index) {
            bones[index] = glm::normalize(at[joints[index + 1]] - at[joints[index]]);
        }
        const glm::vec3 hinge = hinge_of(usual_hinge(palm, digit, side), bones);
        for (std::size_t index = 0; index < bones.size(); ++index) {
            turn(joints[index], hinge, bones[index], joints[index + 1]);
        }
        JointSample& tip = hand.joints[joints[3]];
        if (unrecorded_.orientations.has(joints[3]) && tip.has_position()) {
            const JointSample& distal = hand.joints[joints[2]];
            tip.pose.orientation = distal.pose.orientation;
            tip.flags.bits |= static_cast<std::uint8_t>(distal.flags.bits & tip.flags.bits >> 1U & ~position_bits);
        }
    }
}

void HandCompleter::complete(Hand& hand, Side side) const {
    if (root_) {
        if (!(unrecorded_.positions & palm_joints).empty()) {
            place_palm_joints(hand, side);
        }
        place_tips(hand);
        if (!(unrecorded_.orientations & ~(unrecorded_.positions & JointSet{Joint::palm})).empty()) {
            turn_joints(hand, side);
        }
    }
    if (unrecorded_.positions.has(Joint::palm)) {
        hand.joints[Joint::palm] = derive_palm(hand);
    }
}

} // namespace handscope
