#pragma once

#include "core/hand/frame.hpp"

namespace handscope {

/// The turn from one orientation to another, in tracking space, as its axis times its angle in radians.
inline glm::vec3 turn_between(const glm::quat& from, const glm::quat& to) {
    const glm::quat turn = to * glm::conjugate(from);
    const glm::vec3 axis{turn.x, turn.y, turn.z};
    const float sine = glm::length(axis);
    return sine > 0 ? axis * (std::copysign(2.0F, turn.w) * std::atan2(sine, std::abs(turn.w)) / sine) : axis;
}

/// A joint's mean velocities over a step in time. Each is empty unless both ends have a valid value.
struct Velocities {
    std::optional<glm::vec3> linear;
    std::optional<glm::vec3> angular;
};

inline Velocities velocities_between(const Location& before, const Location& now, Time step) {
    // Over a longer step, a mean says little about the speed at its end.
    constexpr Time longest_step = std::chrono::milliseconds{250};
    Velocities found;
    if (step > Time{} && step <= longest_step) {
        const auto seconds = static_cast<float>(to_seconds(step));
        if (before.has_position() && now.has_position()) {
            found.linear = (now.pose.position - before.pose.position) / seconds;
        }
        if (before.has_orientation() && now.has_orientation()) {
            found.angular = turn_between(*before.orientation(), *now.orientation()) / seconds;
        }
    }
    return found;
}

} // namespace handscope
