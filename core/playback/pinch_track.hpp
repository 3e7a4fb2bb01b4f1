#pragma once

#include "core/pinch/trace.hpp"
#include "core/playback/track.hpp"

namespace handscope {

/// The pinch distances, and the pinches that the present settings find in them.
class PinchTrack final : public Track {
public:
    bool configure(const TrackSettings& settings) override;
    std::optional<ScanTask> restart() override;
    void add(const Frame& frame) override { samples_->add(frame); }
    void drop_before(Time time) override;
    void refresh() override;

    /// A restart makes new ones, so those of a finished scan never change.
    std::shared_ptr<const PinchSamples> samples() const { return samples_; }
    PinchTrace trace() const { return {*samples_, settings_}; }
    std::span<const TimeSpan> pinches(Side side) const { return pinches_[side]; }
    /// As they stand after the frame at that time.
    PerSide<PinchDetector> detectors_at(Time time);

private:
    void forget_pinches();

    PerSide<PinchSettings> settings_;
    std::shared_ptr<PinchSamples> samples_ = std::make_shared<PinchSamples>();
    PinchLog log_{settings_};
    std::size_t logged_frames_ = 0;
    PerSide<std::vector<TimeSpan>> pinches_;
    /// The detectors after every so many frames, so that a seek never runs them from the start.
    std::vector<PerSide<PinchDetector>> checkpoints_;
};

} // namespace handscope
