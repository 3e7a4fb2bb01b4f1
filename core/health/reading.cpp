#include "core/health/reading.hpp"

#include <algorithm>

namespace handscope {

namespace {

constexpr float smallest_scale = 0.55F;
constexpr float largest_scale = 1.45F;
/// In metres, for a hand of human size.
constexpr float farthest = 500;

/// Unlike a sum of squares, this cannot overflow.
float zero_if_finite(const glm::vec3& v) {
    return (v.x - v.x) + (v.y - v.y) + (v.z - v.z); // NOLINT(misc-redundant-expression)
}

void raise_if_any(FaultLog& log, Symptom symptom, JointSet joints) {
    if (!joints.empty()) {
        log.raise({symptom, joints});
    }
}

/// Returns the joints that are far away for a hand in metres.
JointSet read_values(const Hand& hand, const Unrecorded& unrecorded, Reading& reading, FaultLog& log) {
    JointSet any_valid;
    JointSet position_valid;
    JointSet orientation_valid;
    JointSet tracked;
    JointSet near;
    JointSet unit;
    JointSet odd_velocity;
    for (const Joint joint : all_joints) {
        const JointSample& sample = hand.joints[joint];
        const auto& [position, orientation] = sample.pose;
        position_valid.add(joint, sample.flags.has(Flag::position_valid));
        orientation_valid.add(joint, sample.flags.has(Flag::orientation_valid));
        tracked.add(joint, (sample.flags.bits | (unrecorded.orientations.has(joint) ? 5U : 0U)) == fully_tracked.bits);
        near.add(joint, glm::dot(position, position) < farthest * farthest);
        unit.add(joint, std::abs(glm::dot(orientation, orientation) - 1.0001F) <= 0.02F);
        odd_velocity.add(joint, zero_if_finite(sample.linear_velocity + sample.angular_velocity) != 0);
        reading.positions[joint] = position;
    }
    any_valid = position_valid | orientation_valid;
    reading.valid =
        (position_valid | unrecorded.positions) & (orientation_valid | unrecorded.orientations | unrecorded.positions);
    orientation_valid = orientation_valid & ~unrecorded.orientations;
    reading.tracked = tracked;
    reading.has_position = position_valid;
    reading.has_orientation = orientation_valid & unit;

    for (const Joint joint : position_valid & ~near) {
        if (!is_finite(reading.positions[joint])) {
            log.raise({.symptom = Symptom::pose_not_finite, .joints = {joint}, .excess = 3});
            reading.has_position = reading.has_position & ~JointSet{joint};
        }
    }
    for (const Joint joint : orientation_valid & ~unit) {
        const auto length =
            static_cast<float>(std::min(glm::length(glm::dquat{hand.joints[joint].pose.orientation}), 1e30));
        const bool is_a_number = std::isfinite(glm::length(glm::dquat{hand.joints[joint].pose.orientation}));
        log.raise(is_a_number ? Fault{Symptom::quaternion_length, {joint}, length, 1, std::abs(length - 1) / 0.01F}
                              : Fault{.symptom = Symptom::pose_not_finite, .joints = {joint}, .excess = 3});
    }
    for (const Joint joint : odd_velocity) {
        const JointSample& sample = hand.joints[joint];
        if ((sample.velocity_flags.has(VelocityFlag::linear_valid) && !is_finite(sample.linear_velocity)) ||
            (sample.velocity_flags.has(VelocityFlag::angular_valid) && !is_finite(sample.angular_velocity))) {
            log.raise({Symptom::velocity_not_finite, {joint}});
        }
    }
    if (hand.active) {
        raise_if_any(log, any_valid.empty() ? Symptom::none_valid : Symptom::some_invalid, ~reading.valid);
        raise_if_any(log, Symptom::not_tracked, reading.valid & ~tracked & ~unrecorded.positions);
    } else {
        raise_if_any(log, Symptom::valid_while_inactive, any_valid);
    }
    return reading.has_position & ~near;
}

void measure_lengths(Reading& reading) {
    JointSet measured;
    for (const Joint joint : all_joints) {
        reading.lengths[joint] = glm::distance(reading.positions[joint], reading.positions[parents[joint]]);
        measured.add(joint, reading.has_position.has(parents[joint]));
    }
    reading.has_length = measured & reading.has_position & digit_joints;
}

/// The median over the digits' bones, so that no few stray joints decide it. Zero if every joint is at one point.
float measure_scale(const Reading& reading) {
    const JointSet bones = reading.has_length & ~metacarpals & ~reading.derived_bones;
    int human = 0;
    for (const Joint joint : bones) {
        const float length = reading.lengths[joint];
        human += static_cast<int>(length >= smallest_scale * usual_lengths[joint]) &
                 static_cast<int>(length <= largest_scale * usual_lengths[joint]);
    }
    if (2 * human > bones.size() || bones.size() < fewest_bones_to_measure) {
        return 1;
    }
    std::array<float, joint_count> ratios{};
    std::size_t count = 0;
    for (const Joint joint : bones) {
        ratios[count++] = reading.lengths[joint] / usual_lengths[joint];
    }
    const auto middle = ratios.begin() + static_cast<std::ptrdiff_t>(count / 2);
    std::nth_element(ratios.begin(), middle, ratios.begin() + static_cast<std::ptrdiff_t>(count));
    return *middle >= smallest_scale && *middle <= largest_scale ? 1 : *middle;
}

void drop_absurd_positions(JointSet far, Reading& reading, FaultLog& log) {
    // Millimetres taken for metres put a hand far away too, but no unit is smaller.
    const double limit = farthest * (reading.scale < 2000 ? std::max(reading.scale, 1.0F) : 1);
    for (const Joint joint : far) {
        if (const double distance = glm::length(glm::dvec3{reading.positions[joint]}); distance >= limit) {
            log.raise({Symptom::absurdly_far, {joint}, static_cast<float>(std::min(distance, 3e38)), 0, 2});
            reading.has_position = reading.has_position & ~JointSet{joint};
        }
    }
    measure_lengths(reading);
    reading.scale = measure_scale(reading);
}

void check_for_diameters(const Hand& hand, const Reading& reading, JointSet joints, FaultLog& log) {
    // An average hand's, over its phalanges.
    constexpr float radius_per_length = 0.255F;
    constexpr float limit = 1.45F;
    float radii = 0;
    float lengths = 0;
    for (const Joint joint : joints) {
        radii += *hand.joints[joint].reported_radius;
        lengths += reading.lengths[joint];
    }
    if (const float ratio = radii / (radius_per_length * lengths); ratio > limit && reading.scale == 1) {
        log.raise({Symptom::diameters, joints, ratio, 1, 2 * ratio});
    }
}

void check_radii(const Hand& hand, const Reading& reading, FaultLog& log) {
    constexpr JointSet thick = metacarpals | ~digit_joints;
    JointSet given;
    float smallest = INFINITY;
    float largest = 0;
    for (const Joint joint : reading.has_position) {
        if (const auto radius = hand.joints[joint].reported_radius) {
            const float limit = (thick.has(joint) ? 0.06F : 0.03F) * std::max(reading.scale, 1.0F);
            if (*radius > 0 && *radius <= limit) {
                given.add(joint);
                smallest = std::min(smallest, *radius);
                largest = std::max(largest, *radius);
            } else {
                log.raise({Symptom::radius, {joint}, *radius * 1000, limit * 1000, *radius > 0 ? *radius / limit : 2});
            }
        }
    }
    if (smallest == largest && given.size() >= 20) {
        log.raise({Symptom::uniform_radii, given, largest * 1000});
    } else if (const JointSet slender = given & reading.has_length & ~thick;
               slender.size() >= fewest_bones_to_measure) {
        check_for_diameters(hand, reading, slender, log);
    }
}

} // namespace

JointSet bones_at(JointSet joints) {
    JointSet bones = joints;
    for (const Joint joint : joints.empty() ? joints : digit_joints) {
        bones.add(joint, joints.has(parents[joint]));
    }
    return bones;
}

void read_hand(const Hand& hand, bool focused, const Unrecorded& unrecorded, Reading& reading, FaultLog& log) {
    if (reading.derived != unrecorded.positions) {
        reading.derived = unrecorded.positions;
        reading.derived_bones = bones_at(reading.derived);
    }
    const JointSet far = read_values(hand, unrecorded, reading, log);
    if (!hand.active) {
        reading.has_position = reading.has_orientation = reading.has_length = {};
        return;
    }
    if (!focused) {
        log.raise({Symptom::active_unfocused, JointSet::all()});
    }
    measure_lengths(reading);
    reading.scale = measure_scale(reading);
    if (!far.empty()) {
        drop_absurd_positions(far, reading, log);
    }
    if (reading.scale == 0) {
        log.raise({Symptom::collapsed, JointSet::all(),
                   1000 * glm::length(reading.positions[*reading.has_position.begin()]), 0, INFINITY});
        reading.has_position = reading.has_length = {};
        reading.scale = 1;
    } else if (reading.scale != 1) {
        log.raise({Symptom::hand_size, JointSet::all(), reading.scale, 1, std::max(reading.scale, 1 / reading.scale)});
    }
    check_radii(hand, reading, log);
}

} // namespace handscope
