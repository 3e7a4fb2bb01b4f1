#include "core/health/motion.hpp"

namespace handscope {

namespace {

using namespace std::chrono_literals;

constexpr Time longest_stillness = 500ms;

/// In metres. A throw reaches 6 m/s, but only after speeding up, at no more than 15 g.
float reach_in(float seconds, const std::optional<glm::vec3>& velocity) {
    const float at_full_speed = 0.04F + 6 * seconds;
    return velocity ? std::min(at_full_speed, 0.08F + 2 * glm::length(*velocity) * seconds + 75 * seconds * seconds)
                    : at_full_speed;
}

} // namespace

JointSet MotionCheck::check_freezing(Time now, const Hand& hand, const Reading& reading, FaultLog& log) {
    const JointSet has_pose = reading.has_position & reading.tracked;
    JointSet repeated;
    for (const Joint joint : all_joints) {
        const Pose& pose = hand.joints[joint].pose;
        repeated.add(joint, pose == poses_[joint]);
        poses_[joint] = pose;
    }
    repeated = repeated & std::exchange(had_pose_, reading.has_position);
    JointSet frozen;
    Time since = now;
    for (const Joint joint : all_joints) {
        if (!(repeated & has_pose & was_tracked_).has(joint)) {
            unchanged_since_[joint] = now;
        } else if (now - unchanged_since_[joint] >= longest_stillness) {
            frozen.add(joint);
            since = std::min(since, unchanged_since_[joint]);
        }
    }
    was_tracked_ = has_pose;
    if (!frozen.empty()) {
        log.raise({.symptom = Symptom::frozen, .joints = frozen, .since = since});
    }
    return repeated;
}

bool MotionCheck::check_jump(const Frame& frame, const Reading& reading, FaultLog& log) {
    if (!reading.has_position.has_all(knuckles)) {
        place_.reset();
        return !reading.has_position.empty();
    }
    Place now{.time = frame.time, .head = frame.head.position(), .space = frame.space, .scale = reading.scale};
    for (std::size_t index = 0; const Joint knuckle : knuckles) {
        now.knuckles[index++] = reading.positions[knuckle];
    }
    if (place_ && now.knuckles == place_->knuckles) {
        return true;
    }
    const std::optional<Place> last = std::exchange(place_, now);
    if (!last || last->space != now.space || std::abs(last->scale - now.scale) > 0.2F * now.scale) {
        return false;
    }
    // The knuckle that moved least, so that a stray joint is not taken for the hand.
    glm::vec3 step = now.knuckles[0] - last->knuckles[0];
    for (std::size_t index = 1; index < now.knuckles.size(); ++index) {
        const glm::vec3 other = now.knuckles[index] - last->knuckles[index];
        if (glm::dot(other, other) < glm::dot(step, step)) {
            step = other;
        }
    }
    const auto seconds = static_cast<float>(to_seconds(now.time - last->time));
    const float reach = reach_in(seconds, last->velocity) * std::max(now.scale, 1.0F);
    // A longer step is no jump if the hand was already moving that way.
    if (glm::length(step) <= reach ||
        glm::distance(step, last->velocity.value_or(glm::vec3{0}) * seconds) <= reach / 2) {
        place_->velocity = step / std::max(seconds, 0.002F);
        return true;
    }
    // When the head goes with it, the user has recentred.
    if (!(now.head && last->head && glm::distance(*now.head, *last->head) > reach / 2)) {
        const auto is_at = [&](const glm::vec3& point) {
            return glm::distance(now.knuckles[1], point) < std::min(0.12F, glm::length(step) / 2);
        };
        const Symptom symptom = is_at({})                      ? Symptom::jump_to_origin
                                : now.head && is_at(*now.head) ? Symptom::jump_to_head
                                                               : Symptom::jump;
        log.raise({symptom, JointSet::all(), 1000 * glm::length(step), 1000 * seconds,
                   glm::length(step) / reach * (symptom == Symptom::jump ? 1.0F : 2.0F)});
    }
    return false;
}

MotionCheck::Step MotionCheck::check(const Frame& frame, const Hand& hand, const Reading& reading, FaultLog& log) {
    return {check_freezing(frame.time, hand, reading, log), check_jump(frame, reading, log)};
}

} // namespace handscope
