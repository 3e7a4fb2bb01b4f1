#pragma once

#include "core/health/reading.hpp"

#include <array>

namespace handscope {

/// Whether each frame brings a new pose: of every joint, of the fingers against the wrist, and often enough.
class FreshnessCheck {
public:
    /// Returns the joints whose pose is exactly that of the frame before.
    JointSet check(Time now, const Hand& hand, const Reading& reading, FaultLog& log);

private:
    void check_joints(Time now, JointSet repeated, const Reading& reading, FaultLog& log);
    void check_whole_hand(Time now, bool is_repeated, const Reading& reading, FaultLog& log);
    void check_rate(Time now, FaultLog& log);
    void check_fingers(Time now, const Reading& reading, FaultLog& log);

    PerJoint<Pose> poses_;
    JointSet had_pose_;
    JointSet was_tracked_;
    PerJoint<Time> unchanged_since_;

    Time updated_at_{};
    int repeats_ = 0;
    /// How many frames in a row had a new pose, up to the last that did.
    int fresh_frames_ = 0;

    /// Updates that have been slow since `since`, counted from `counted_from`.
    struct SlowRun {
        Time since{};
        Time counted_from{};
        int updates = 0;
        int frames = 0;
        std::optional<Fault> found;
    };
    std::optional<SlowRun> slow_;

    /// The fingertips' distances from the wrist and from each other, which have not changed since `since`.
    struct Grip {
        Time since{};
        std::array<float, 9> distances{};
        glm::vec3 place{0};
        bool has_moved = false;
    };
    std::optional<Grip> grip_;
};

} // namespace handscope
