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

/// One value for each joint, padded to whole vector registers. The loops over these have no branches, so that the
/// compiler does several joints at once.
using Lanes = std::array<float, 28>;

struct VectorLanes {
    Lanes x{};
    Lanes y{};
    Lanes z{};

    glm::vec3 operator[](std::size_t lane) const { return {x[lane], y[lane], z[lane]}; }
    void set(std::size_t lane, const glm::vec3& v) {
        x[lane] = v.x;
        y[lane] = v.y;
        z[lane] = v.z;
    }
    void normalize() {
        for (std::size_t lane = 0; lane < x.size(); ++lane) {
            const float factor = 1 / std::sqrt(x[lane] * x[lane] + y[lane] * y[lane] + z[lane] * z[lane]);
            x[lane] *= factor;
            y[lane] *= factor;
            z[lane] *= factor;
        }
    }
};

/// The quaternions, as x, y, z and w, whose -Z is `along` and whose +X is as near to `hinges` as that allows.
std::array<Lanes, 4> orientations_of(const VectorLanes& along, VectorLanes hinges) {
    for (std::size_t lane = 0; lane < Lanes{}.size(); ++lane) {
        hinges.set(lane, hinges[lane] - glm::dot(hinges[lane], along[lane]) * along[lane]);
    }
    hinges.normalize();
    std::array<Lanes, 4> turns;
    for (std::size_t lane = 0; lane < Lanes{}.size(); ++lane) {
        const glm::vec3 x = hinges[lane];
        const glm::vec3 z = -along[lane];
        const glm::vec3 y = glm::cross(z, x);
        // Each row of the sum is the quaternion times one of its own numbers. With matching signs, they cannot cancel.
        glm::vec3 axis{y.z - z.y, z.x - x.z, x.y - y.x};
        const glm::vec3 first = axis;
        const float sign_x = std::copysign(1.0F, axis.x);
        axis += sign_x * glm::vec3{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z};
        const float sign_y = std::copysign(1.0F, axis.y);
        axis += sign_y * glm::vec3{x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y};
        const float sign_z = std::copysign(1.0F, axis.z);
        axis += sign_z * glm::vec3{z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z};
        const float w = 1 + x.x + y.y + z.z + glm::dot(first, {sign_x, sign_y, sign_z});
        const float factor = 1 / std::sqrt(glm::dot(axis, axis) + w * w);
        turns[0][lane] = axis.x * factor;
        turns[1][lane] = axis.y * factor;
        turns[2][lane] = axis.z * factor;
        turns[3][lane] = w * factor;
    }
    return turns;
}

/// The axis that a digit bends about where it is bent, and the usual one where it is straight.
glm::vec3 hinge_of(const glm::vec3& usual, const VectorLanes& bones, std::size_t first) {
    constexpr float trust_in_usual = 0.4F;
    glm::vec3 hinge = trust_in_usual * usual;
    for (const std::size_t bone : {first, first + 1}) {
        const glm::vec3 bend = glm::cross(bones[bone + 1], bones[bone]);
        // Either way round, since a digit can also bend backwards.
        if (const float match = glm::dot(bend, usual); std::isfinite(match)) {
            hinge += match * bend;
        }
    }
    return hinge;
}

/// The two joints that each joint's -Z runs between.
constexpr auto bone_ends = [] {
    PerJoint<std::pair<Joint, Joint>> ends;
    for (const Joint joint : digit_joints) {
        ends[joint] = is_tip(joint) ? std::pair{parents[joint], joint} : std::pair{joint, *child_of(joint)};
    }
    ends[Joint::palm] = ends[Joint::middle_metacarpal];
    ends[Joint::wrist] = {Joint::wrist, Joint::middle_proximal};
    return ends;
}();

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
        at[joint] =
            hand.joints[joint].flags.has(Flag::position_valid) ? hand.joints[joint].pose.position : glm::vec3{NAN};
    }
    VectorLanes along;
    for (const Joint joint : all_joints) {
        along.set(std::to_underlying(joint), at[bone_ends[joint].second] - at[bone_ends[joint].first]);
    }
    along.normalize();
    const PalmAxes palm = palm_axes(at, side);
    const glm::vec3 straight_hinge = usual_hinge(palm, Digit::middle, side);
    VectorLanes hinges;
    hinges.x.fill(straight_hinge.x);
    hinges.y.fill(straight_hinge.y);
    hinges.z.fill(straight_hinge.z);
    for (const Digit digit : all_digits) {
        const std::size_t first = std::to_underlying(joints_of(digit).last<4>().front());
        const glm::vec3 hinge = hinge_of(usual_hinge(palm, digit, side), along, first);
        for (std::size_t lane = first; lane < first + 4; ++lane) {
            hinges.set(lane, hinge);
        }
    }
    const auto [x, y, z, w] = orientations_of(along, hinges);
    const std::uint8_t palm_bits = shared_bits(hand, spanning_knuckles | JointSet{Joint::middle_metacarpal});
    for (const Joint joint : unrecorded_.orientations) {
        if (const std::size_t lane = std::to_underlying(joint);
            !std::isnan(w[lane]) && !hand.joints[joint].flags.has(Flag::orientation_valid)) {
            JointSample& sample = hand.joints[joint];
            sample.pose.orientation = glm::quat::wxyz(w[lane], x[lane], y[lane], z[lane]);
            const auto bits = palm_bits & sample.flags.bits & hand.joints[bone_ends[joint].second].flags.bits;
            sample.flags.bits |= static_cast<std::uint8_t>(bits >> 1U);
        }
    }
    // A tip has no bone of its own.
    for (const Joint tip : unrecorded_.orientations& tips) {
        if (const JointSample& distal = hand.joints[parents[tip]];
            !unrecorded_.orientations.has(parents[tip]) && distal.has_orientation()) {
            hand.joints[tip].pose.orientation = distal.pose.orientation;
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
