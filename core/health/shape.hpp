#pragma once

#include "core/hand/geometry.hpp"
#include "core/health/bone_lengths.hpp"

namespace handscope {

/// Whether the joints make up a hand: bone lengths, axes, roll, chirality and the palm.
class ShapeCheck {
public:
    explicit ShapeCheck(Side side) : side_{side} {}

    /// `stale` joints have stood still while the hand moved, which explains whatever shape they make.
    void check(const Hand& hand, const Reading& reading, JointSet stale, FaultLog& log);
    void forget_lengths() { lengths_.forget_lengths(); }

private:
    /// Returns the joints whose -Z follows the bone.
    JointSet check_axes(const Hand& hand, const Reading& reading, JointSet sound, FaultLog& log);
    bool is_other_hand(const Hand& hand, const Reading& reading, JointSet sound, JointSet aligned,
                       const PalmAxes& palm);
    void check_rolls(const Hand& hand, const Reading& reading, JointSet aligned, const PalmAxes& palm,
                     FaultLog& log) const;

    Side side_;
    LengthCheck lengths_;
    /// The convention that the hand follows in this frame, if it is not OpenXR's.
    std::optional<Axes> foreign_axes_;
    /// The last clear answer of the positions alone, which a flat hand cannot give.
    bool curls_rightly_ = false;
    bool is_reversed_ = false;
};

} // namespace handscope
