#pragma once

#include "core/hand/geometry.hpp"
#include "core/logs/hand_sample.hpp"

namespace handscope::logs {

/// What a log's joints are relative to.
struct Placement {
    enum class Base : std::uint8_t { none, wrist, anchor };

    Base base = Base::none;
    /// Whether the positions, and the orientations, are in the base's own axes. Otherwise they are in the world's.
    bool turns_positions = false;
    bool turns_orientations = false;

    void apply(Hand& hand, const Location& anchor) const;
};

struct PoseReading {
    Placement placement;
    /// Whether quaternions have their w first, and matrices are by columns, against what the layout has.
    bool has_other_order = false;
};

/// The reading in which the joints make a hand and their orientations follow its bones. It is applied to the sample.
PoseReading infer_pose_reading(HandSample& sample, const RowLayout& layout);

void take_other_order(RowLayout& layout);

/// The fingers' orientations against their bones, for hands that are taken to look like that side's.
BoneAxesMeter measure_bone_axes(std::span<const SampledHand> hands, Side looks_like);

} // namespace handscope::logs
