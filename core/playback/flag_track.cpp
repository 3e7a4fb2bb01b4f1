#include "core/playback/flag_track.hpp"

namespace handscope {

std::optional<ScanTask> FlagTrack::restart() {
    using Batch = std::vector<GradedFrame>;
    strips_ = {};
    runs_ = {};
    const auto batch = std::make_shared<Batch>();
    return ScanTask{[batch](const Frame& frame) { batch->push_back(grade(frame)); },
                    [this, batch](const FrameReader& /*reader*/, bool /*is_last*/) {
                        const auto frames = std::make_shared<Batch>(*batch);
                        batch->clear();
                        return [this, frames] {
                            for (const GradedFrame& frame : *frames) {
                                add_graded(frame);
                            }
                        };
                    }};
}

void FlagTrack::add_graded(const GradedFrame& frame) {
    strips_.add(frame);
    for (const Side side : both_sides) {
        runs_[side].add(frame.time, frame.valid[side]);
    }
}

void FlagTrack::drop_before(Time time) {
    strips_.drop_before(time);
    for (PoseRuns& runs : runs_) {
        runs.drop_before(time);
    }
}

} // namespace handscope
