#include "core/health/shape.hpp"

namespace handscope {

namespace {

/// The excess of a fault whose cause is known, so that it is the one to report.
constexpr float of_a_known_cause = 100;

/// An angle's limit, kept as its cosine so that a healthy frame needs no trigonometry.
struct AngleLimit {
    float degrees;
    float cosine;
};
/// Real devices are up to 12 degrees off along a bone. A tip and the palm have no bone of their own, and the
/// wrist may follow the forearm.
constexpr AngleLimit bone_limit{25, 0.9063F};
constexpr AngleLimit loose_limit{45, 0.7071F};
constexpr AngleLimit wrist_limit{80, 0.1736F};
/// A thumb rolls a long way of its own accord as it folds into a fist.
constexpr AngleLimit finger_roll_limit{50, 0.6428F};
constexpr AngleLimit thumb_roll_limit{58, 0.5299F};

glm::vec3 x_axis(const glm::quat& q) {
    return {1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y + q.w * q.z), 2 * (q.x * q.z - q.w * q.y)};
}

void raise_angle(FaultLog& log, Symptom symptom, Joint joint, float cosine, AngleLimit limit) {
    const float degrees = glm::degrees(std::acos(std::clamp(cosine, -1.0F, 1.0F)));
    log.raise({symptom, {joint}, degrees, 0, degrees / limit.degrees});
}

/// The joint at the far end of the bone that a joint's -Z should follow.
constexpr PerJoint<Joint> guides = [] {
    PerJoint<Joint> table;
    for (const Joint joint : all_joints) {
        table[joint] = digit_of(joint) ? child_of(joint).value_or(joint) : Joint::middle_proximal;
    }
    return table;
}();

/// The toolkit in whose convention the hand would be sound.
std::optional<Axes> convention_followed(const Hand& hand, const Reading& reading, Side side) {
    constexpr float least_agreement = 0.9F;
    constexpr float clear_depth = 0.01F;
    if (!reading.has_position.has_all(knuckles | tips | JointSet{Joint::middle_metacarpal, Joint::thumb_proximal})) {
        return std::nullopt;
    }
    const PalmAxes palm = palm_axes(reading.positions, side);
    const float depth = palm_side_depth(reading.positions, palm) / reading.scale;
    BoneAxesMeter meter;
    meter.add(hand, palm);
    const BoneAxes found = meter.axes();
    const auto explains = [&](Axes axes) {
        const Convention convention = convention_of(axes);
        const float mirror = convention.world == World::openxr ? 1 : -1;
        return mirror * depth > -clear_depth && convention.bones[side] == BoneAxes{found.along, mirror * found.back};
    };
    const auto axes = std::ranges::find_if(all_axes, explains);
    return meter.agreement() > least_agreement && axes != all_axes.end() && *axes != Axes::openxr ? std::optional{*axes}
                                                                                                  : std::nullopt;
}

} // namespace

JointSet ShapeCheck::check_axes(const Hand& hand, const Reading& reading, JointSet sound, FaultLog& log) {
    const JointPositions& at = reading.positions;
    JointSet aligned;
    JointSet astray;
    for (const Joint joint : reading.has_orientation) {
        const Joint end = guides[joint];
        if (sound.has(end)) {
            const AngleLimit limit = joint == Joint::wrist                  ? wrist_limit
                                     : joint == Joint::palm || end == joint ? loose_limit
                                                                            : bone_limit;
            const float along = glm::dot(forward_axis(hand.joints[joint].pose.orientation), at[end] - at[parents[end]]);
            if (along >= limit.cosine * reading.lengths[end]) {
                aligned.add(joint);
            } else {
                astray.add(joint);
                raise_angle(log, Symptom::bone_axis, joint, along / reading.lengths[end], limit);
            }
        }
    }
    foreign_axes_ = astray.has_all(knuckles) ? convention_followed(hand, reading, side_) : std::nullopt;
    if (foreign_axes_) {
        log.raise(
            {.symptom = Symptom::foreign_axes, .joints = astray, .excess = of_a_known_cause, .axes = *foreign_axes_});
    }
    return aligned;
}

bool ShapeCheck::is_other_hand(const Hand& hand, const Reading& reading, JointSet sound, JointSet aligned,
                               const PalmAxes& palm) {
    const float depth = sound.has_all(tips | JointSet{Joint::thumb_proximal})
                            ? palm_side_depth(reading.positions, palm) / reading.scale
                            : 0;
    const glm::vec3 hinge = usual_hinge(palm, Digit::middle, side_);
    float agreement = 0;
    for (const Joint knuckle : aligned& knuckles) {
        agreement += glm::dot(x_axis(hand.joints[knuckle].pose.orientation), hinge);
    }
    const bool has_flipped = std::exchange(is_reversed_, agreement < -1.5F) != (agreement < -1.5F);
    curls_rightly_ = std::abs(depth) > 0.018F ? depth > 0 : curls_rightly_ && !has_flipped;
    // Hinges that are all reversed mean the other hand, unless the positions say that they are only rolled over.
    // Without hinges to go by, the positions must be beyond doubt.
    return is_reversed_ ? !curls_rightly_ : depth < (agreement > 1.5F ? -0.04F : -0.018F);
}

void ShapeCheck::check_rolls(const Hand& hand, const Reading& reading, JointSet aligned, const PalmAxes& palm,
                             FaultLog& log) const {
    const glm::vec3 straight_hinge = usual_hinge(palm, Digit::middle, side_);
    for (const Digit digit : all_digits) {
        const glm::vec3 digits_hinge = usual_hinge(palm, digit, side_);
        const AngleLimit roll_limit = digit == Digit::thumb ? thumb_roll_limit : finger_roll_limit;
        // A joint that bends in one plane with a sound joint before it is sound too, however far the digit has swung.
        std::optional<glm::vec3> sound_hinge;
        for (const Joint joint : joints_of(digit)) {
            // Devices roll the outer fingers' metacarpals either way.
            const glm::vec3& hinge = digit != Digit::thumb && metacarpals.has(joint) ? straight_hinge : digits_hinge;
            const glm::quat& turn = hand.joints[joint].pose.orientation;
            const glm::vec3 own = x_axis(turn);
            if (!aligned.has(joint)) {
                if (reading.has_orientation.has(joint) && glm::dot(own, hinge) > roll_limit.cosine) {
                    sound_hinge = own;
                }
                continue;
            }
            // Spreading a digit swings its hinge too, so only the part square to the bone counts.
            const float along = glm::dot(hinge, forward_axis(turn));
            const float square = 1 - along * along;
            const float match = glm::dot(own, hinge);
            const bool is_rolled =
                square > 0.25F && match * std::abs(match) < roll_limit.cosine * roll_limit.cosine * square;
            if (!is_rolled || (sound_hinge && glm::dot(own, *sound_hinge) > bone_limit.cosine)) {
                sound_hinge = own;
            } else {
                raise_angle(log, Symptom::bone_roll, joint, match / std::sqrt(square), roll_limit);
            }
        }
    }
}

void ShapeCheck::check(const Hand& hand, const Reading& reading, JointSet stale, FaultLog& log) {
    const JointSet bones = reading.has_length & ~bones_at(stale);
    JointSet sound = lengths_.check(reading, bones, log);
    // A stray joint may leave one of its two bones at the right length, but not in the right direction.
    for (const Joint joint : bones & ~sound & ~metacarpals) {
        sound = sound & ~JointSet{parents[joint], guides[joint]};
    }
    const JointSet aligned = check_axes(hand, reading, sound, log);
    if (const PalmAxes palm = palm_axes(reading.positions, side_); sound.has_all(knuckles) && is_finite(palm.back)) {
        if (!is_other_hand(hand, reading, sound, aligned, palm)) {
            check_rolls(hand, reading, aligned, palm, log);
        } else if (foreign_axes_) {
            log.raise({.symptom = Symptom::foreign_mirror,
                       .joints = JointSet::all(),
                       .excess = of_a_known_cause,
                       .axes = *foreign_axes_});
        } else {
            log.raise({Symptom::other_hand, JointSet::all()});
        }
    }
    if ((sound & ~reading.derived_bones).has(Joint::middle_proximal) &&
        (reading.has_position & ~stale & ~reading.derived).has(Joint::palm)) {
        const PerJoint<glm::vec3>& at = reading.positions;
        const float off =
            glm::distance(at[Joint::palm], (at[Joint::middle_metacarpal] + at[Joint::middle_proximal]) / 2.0F);
        if (const float limit = 0.02F * reading.scale; off > limit) {
            log.raise({Symptom::palm_placement, {Joint::palm}, 1000 * off, 0, off / limit});
        }
    }
}

} // namespace handscope
