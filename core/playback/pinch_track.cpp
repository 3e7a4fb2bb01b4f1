#include "core/playback/pinch_track.hpp"

namespace handscope {

namespace {

constexpr std::size_t checkpoint_frames = 2048;

} // namespace

bool PinchTrack::configure(const TrackSettings& settings) {
    if (std::exchange(settings_, settings.pinch) != settings.pinch) {
        forget_pinches();
    }
    return !samples_->has(measures_of(settings_));
}

std::optional<ScanTask> PinchTrack::restart() {
    samples_ = std::make_shared<PinchSamples>(measures_of(settings_));
    forget_pinches();
    return appending_task(*samples_, *samples_);
}

void PinchTrack::drop_before(Time time) {
    samples_->drop_before(time);
    forget_pinches();
}

void PinchTrack::forget_pinches() {
    log_ = PinchLog{settings_};
    logged_frames_ = 0;
    pinches_ = {};
    checkpoints_.clear();
}

void PinchTrack::refresh() {
    const PinchTrace all = trace();
    if (logged_frames_ == all.size()) {
        return;
    }
    extend_log(log_, all, std::exchange(logged_frames_, all.size()));
    for (std::vector<TimeSpan>& spans : pinches_) {
        spans.clear();
    }
    for (const Pinch& pinch : log_.pinches()) {
        pinches_[pinch.side].push_back({pinch.start, pinch.end});
    }
}

PerSide<PinchDetector> PinchTrack::detectors_at(Time time) {
    const PinchTrace all = trace();
    const auto run = [&](PerSide<PinchDetector> detectors, std::size_t first, std::size_t end) {
        for (const Side side : both_sides) {
            const DistanceColumn& distances = all.distances(side);
            for (std::size_t index = first; index < end; ++index) {
                detectors[side].update(all.times()[index], distances.at(index));
            }
        }
        return detectors;
    };
    if (checkpoints_.empty()) {
        checkpoints_.push_back(
            {{PinchDetector{Side::left, settings_[Side::left]}, PinchDetector{Side::right, settings_[Side::right]}}});
    }
    const std::size_t count = all.count_until(time);
    const std::size_t nearest = count / checkpoint_frames;
    for (std::size_t known = checkpoints_.size(); known <= nearest; ++known) {
        checkpoints_.push_back(run(checkpoints_.back(), (known - 1) * checkpoint_frames, known * checkpoint_frames));
    }
    return run(checkpoints_[nearest], nearest * checkpoint_frames, count);
}

} // namespace handscope
