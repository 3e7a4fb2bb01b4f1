#include "core/health/motion.hpp"

namespace handscope {

namespace {

using namespace std::chrono_literals;

constexpr Time longest_pop = 70ms;

/// In metres. A throw reaches 6 m/s, but only after speeding up, at no more than 15 g.
float reach_in(float seconds, const std::optional<glm::vec3>& velocity) {
    const float at_full_speed = 0.04F + 6 * seconds;
    return velocity ? std::min(at_full_speed, 0.08F + 2 * glm::length(*velocity) * seconds + 75 * seconds * seconds)
                    : at_full_speed;
}

} // namespace

bool MotionCheck::check_pop(const Place& last, const glm::vec3& step, FaultLog& log) {
    const auto seconds = static_cast<float>(to_seconds(place_->time - last.time));
    if (const std::optional<Swerve> swerve = std::exchange(swerve_, std::nullopt)) {
        const glm::vec3 change = step - swerve->velocity_before * seconds;
        const float size = glm::length(swerve->offset);
        if (glm::length(change + swerve->offset) < 0.5F * size) {
            const auto away_ms = static_cast<float>(1000 * to_seconds(place_->time - swerve->time));
            log.raise({Symptom::pop, JointSet::all(), 1000 * size, away_ms, 1, swerve->time});
            place_->velocity = swerve->velocity_before;
            return true;
        }
        if (glm::length(change) < 0.4F * size && place_->time - swerve->time < longest_pop) {
            swerve_ = swerve;
            return false;
        }
    }
    // A hand can turn round at 3 g. Frames that come unevenly also leave it a step ahead or behind.
    const glm::vec3 expected = last.velocity.value_or(glm::vec3{0}) * seconds;
    const float limit = (0.015F + 15 * seconds * seconds) * std::max(last.scale, 1.0F) + glm::length(expected) / 2;
    if (last.velocity && glm::distance(step, expected) > limit) {
        swerve_ = {place_->time, step - expected, *last.velocity};
    }
    return false;
}

bool MotionCheck::check(const Frame& frame, const Reading& reading, FaultLog& log) {
    if (!reading.has_position.has_all(knuckles)) {
        place_.reset();
        swerve_.reset();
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
        swerve_.reset();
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
    if (check_pop(*last, step, log)) {
        return false;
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

} // namespace handscope
