#pragma once

#include "core/health/reading.hpp"

namespace handscope {

/// Whether the joints make up a hand: bone lengths, axes, roll, chirality and the palm.
class ShapeCheck {
public:
    explicit ShapeCheck(Side side) : side_{side} {}

    /// `stale` joints have stood still while the hand moved, which explains whatever shape they make.
    void check(const Hand& hand, const Reading& reading, JointSet stale, FaultLog& log);
    /// A runtime may measure the hand anew each time that it finds it.
    void forget_lengths() { settled_frames_ = {}; }

private:
    /// Returns the joints whose bones can be trusted for a direction.
    JointSet check_lengths(const Reading& reading, JointSet bones, FaultLog& log);
    void check_turns(const Hand& hand, const Reading& reading, JointSet sound, FaultLog& log);

    Side side_;
    PerJoint<float> settled_lengths_;
    PerJoint<int> settled_frames_;
    /// The last clear answer of the positions alone, which a flat hand cannot give.
    bool curls_rightly_ = false;
    bool is_reversed_ = false;
};

} // namespace handscope
