#pragma once

#include "core/playback/strips.hpp"
#include "core/playback/track.hpp"

namespace handscope {

/// When each joint was valid and tracked.
class FlagTrack final : public Track {
public:
    std::optional<ScanTask> restart() override;
    void add(const Frame& frame) override { add_graded(grade(frame)); }
    void drop_before(Time time) override;

    const Strips& strips() const { return strips_; }
    const PerSide<PoseRuns>& pose_runs() const { return runs_; }

private:
    void add_graded(const GradedFrame& frame);

    Strips strips_;
    PerSide<PoseRuns> runs_;
};

} // namespace handscope
