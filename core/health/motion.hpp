#pragma once

#include "core/health/reading.hpp"

namespace handscope {

/// Whether the hand moves as a hand can: it neither stands dead still nor teleports.
class MotionCheck {
public:
    struct Step {
        /// Joints whose pose is exactly that of the frame before.
        JointSet repeated;
        /// False after a jump or a frame with no hand.
        bool is_continuous = false;
    };

    Step check(const Frame& frame, const Hand& hand, const Reading& reading, FaultLog& log);

private:
    JointSet check_freezing(Time now, const Hand& hand, const Reading& reading, FaultLog& log);
    bool check_jump(const Frame& frame, const Reading& reading, FaultLog& log);

    PerJoint<Pose> poses_;
    JointSet had_pose_;
    JointSet was_tracked_;
    PerJoint<Time> unchanged_since_;

    /// The latest frame in which the hand moved.
    struct Place {
        Time time{};
        std::array<glm::vec3, 4> knuckles{};
        std::optional<glm::vec3> velocity;
        std::optional<glm::vec3> head;
        Space space = Space::unknown;
        float scale = 1;
    };
    std::optional<Place> place_;
};

} // namespace handscope
