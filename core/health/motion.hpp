#pragma once

#include "core/health/reading.hpp"

namespace handscope {

/// Whether the hand moves as a hand can: it neither teleports nor pops aside and back.
class MotionCheck {
public:
    /// False after a jump, and for a frame with no hand.
    bool check(const Frame& frame, const Reading& reading, FaultLog& log);

private:
    /// The latest frame in which the hand moved.
    struct Place {
        Time time{};
        std::array<glm::vec3, 4> knuckles{};
        std::optional<glm::vec3> velocity;
        std::optional<glm::vec3> head;
        Space space = Space::unknown;
        float scale = 1;
    };

    /// A sudden step aside, which is a pop if the hand soon steps back.
    struct Swerve {
        Time time{};
        glm::vec3 offset{0};
        glm::vec3 velocity_before{0};
    };

    /// Returns whether the step ends a pop.
    bool check_pop(const Place& last, const glm::vec3& step, FaultLog& log);

    std::optional<Place> place_;
    std::optional<Swerve> swerve_;
};

} // namespace handscope
