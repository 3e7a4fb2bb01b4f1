#include "core/health/shape.hpp"

namespace handscope {

namespace {

constexpr int frames_to_settle = 12;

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

/// Each digit's hinge on a right hand, in parts towards the little finger, the back of the hand and the fingertips.
constexpr PerDigit<glm::vec3> hinges{
    {{{0.05F, 0.86F, 0.5F}, {1, 0, 0}, {1, 0, 0}, {0.985F, -0.174F, 0}, {0.92F, -0.39F, 0}}}};

glm::vec3 x_axis(const glm::quat& q) {
    return {1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y + q.w * q.z), 2 * (q.x * q.z - q.w * q.y)};
}

glm::vec3 forward_axis(const glm::quat& q) {
    return {-2 * (q.x * q.z + q.w * q.y), 2 * (q.w * q.x - q.y * q.z), 2 * (q.x * q.x + q.y * q.y) - 1};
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

struct LengthRange {
    float shortest;
    float longest;
};
/// Devices disagree most about where the metacarpals start and the tips end.
constexpr PerJoint<LengthRange> length_ranges = [] {
    PerJoint<LengthRange> table{};
    for (const Joint joint : all_joints) {
        const float usual = usual_lengths[joint];
        table[joint] = metacarpals.has(joint) ? LengthRange{0, 0.085F}
                                              : LengthRange{usual * (tips.has(joint) ? 0.15F : 0.4F), usual * 1.8F};
    }
    return table;
}();

} // namespace

JointSet ShapeCheck::check_lengths(const Reading& reading, JointSet bones, FaultLog& log) {
    JointSet sound = bones;
    const auto raise = [&](Symptom symptom, Joint joint, float expected, float excess) {
        log.raise({symptom, {parents[joint], joint}, 1000 * reading.lengths[joint], 1000 * expected, excess});
        sound = sound & ~JointSet{joint};
    };
    for (const Joint joint : bones) {
        const float length = reading.lengths[joint];
        const auto [shortest, longest] = length_ranges[joint];
        float& settled = settled_lengths_[joint];
        const float allowance = metacarpals.has(joint) ? 0.015F : std::max(0.0045F, 0.18F * settled);
        if (length < shortest * reading.scale || length > longest * reading.scale) {
            const float usual = usual_lengths[joint] * reading.scale;
            raise(Symptom::implausible_bone, joint, usual, std::abs(length - usual) / (allowance * reading.scale));
        } else if (reading.scale != 1) {
            continue;
        } else if (int& frames = settled_frames_[joint]; frames < frames_to_settle) {
            settled += (length - settled) / static_cast<float>(++frames);
        } else if (std::abs(length - settled) > allowance) {
            raise(Symptom::drifting_bone, joint, settled, std::abs(length - settled) / allowance);
        }
    }
    return sound;
}

void ShapeCheck::check_turns(const Hand& hand, const Reading& reading, JointSet sound, FaultLog& log) {
    const PerJoint<glm::vec3>& at = reading.positions;
    JointSet aligned;
    PerJoint<glm::vec3> forwards;
    for (const Joint joint : reading.has_orientation) {
        const Joint end = guides[joint];
        if (sound.has(end)) {
            const AngleLimit limit = joint == Joint::wrist                  ? wrist_limit
                                     : joint == Joint::palm || end == joint ? loose_limit
                                                                            : bone_limit;
            forwards[joint] = forward_axis(hand.joints[joint].pose.orientation);
            const float along = glm::dot(forwards[joint], at[end] - at[parents[end]]);
            if (along >= limit.cosine * reading.lengths[end]) {
                aligned.add(joint);
            } else {
                raise_angle(log, Symptom::bone_axis, joint, along / reading.lengths[end], limit);
            }
        }
    }
    if (!sound.has_all(knuckles)) {
        return;
    }

    // The hand's own axes, from positions alone, as if it were a right hand.
    const float mirror = side_ == Side::right ? 1.0F : -1.0F;
    const glm::vec3 forward = glm::normalize(at[Joint::middle_proximal] - at[Joint::middle_metacarpal]);
    const glm::vec3 back =
        mirror * glm::normalize(glm::cross(at[Joint::little_proximal] - at[Joint::index_proximal], forward));
    const glm::vec3 across = mirror * glm::cross(forward, back);
    if (!is_finite(back)) {
        return;
    }
    // The thumb and bent fingers lie on the palm's side.
    float palmar = 0;
    if (sound.has_all(tips | JointSet{Joint::thumb_proximal})) {
        const glm::vec3 curl = at[Joint::index_tip] + at[Joint::middle_tip] + at[Joint::ring_tip] +
                               at[Joint::little_tip] - 4.0F * at[Joint::middle_proximal];
        palmar =
            -glm::dot(back, at[Joint::thumb_proximal] - at[Joint::middle_metacarpal] + curl / 8.0F) / reading.scale;
    }

    float agreement = 0;
    for (const Joint knuckle : aligned& knuckles) {
        agreement += mirror * glm::dot(x_axis(hand.joints[knuckle].pose.orientation), across);
    }
    const bool has_flipped = std::exchange(is_reversed_, agreement < -1.5F) != (agreement < -1.5F);
    curls_rightly_ = std::abs(palmar) > 0.018F ? palmar > 0 : curls_rightly_ && !has_flipped;
    // Hinges that are all reversed mean the other hand, unless the positions say that they are only rolled over.
    // Without hinges to go by, the positions must be beyond doubt.
    if (is_reversed_ ? !curls_rightly_ : palmar < (agreement > 1.5F ? -0.04F : -0.018F)) {
        log.raise({Symptom::other_hand, JointSet::all()});
        return;
    }
    for (const Digit digit : all_digits) {
        const glm::vec3 hinge =
            mirror * (hinges[digit].x * across + hinges[digit].y * back + hinges[digit].z * forward);
        const AngleLimit roll_limit = digit == Digit::thumb ? thumb_roll_limit : finger_roll_limit;
        // A joint that bends in one plane with a sound joint before it is sound too, however far the digit has swung.
        std::optional<glm::vec3> sound_hinge;
        for (const Joint joint : joints_of(digit)) {
            const glm::vec3 own = x_axis(hand.joints[joint].pose.orientation);
            if (!aligned.has(joint)) {
                if (reading.has_orientation.has(joint) && glm::dot(own, hinge) > roll_limit.cosine) {
                    sound_hinge = own;
                }
                continue;
            }
            // Spreading a digit swings its hinge too, so only the part square to the bone counts.
            const float along = glm::dot(hinge, forwards[joint]);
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
    JointSet bones = reading.has_length & ~stale;
    for (const Joint joint : stale.empty() ? JointSet{} : bones) {
        if (stale.has(parents[joint])) {
            bones = bones & ~JointSet{joint};
        }
    }
    JointSet sound = check_lengths(reading, bones, log);
    // A stray joint may leave one of its two bones at the right length, but not in the right direction.
    for (const Joint joint : bones & ~sound & ~metacarpals) {
        sound = sound & ~JointSet{parents[joint], guides[joint]};
    }
    check_turns(hand, reading, sound, log);
    if (sound.has(Joint::middle_proximal) && (reading.has_position & ~stale).has(Joint::palm)) {
        const PerJoint<glm::vec3>& at = reading.positions;
        const float off =
            glm::distance(at[Joint::palm], (at[Joint::middle_metacarpal] + at[Joint::middle_proximal]) / 2.0F);
        if (const float limit = 0.02F * reading.scale; off > limit) {
            log.raise({Symptom::palm_placement, {Joint::palm}, 1000 * off, 0, off / limit});
        }
    }
}

} // namespace handscope
