#pragma once

#include "core/playback/flag_track.hpp"
#include "core/playback/health_track.hpp"
#include "core/playback/pinch_track.hpp"
#include "core/playback/series_track.hpp"
#include "core/recording/history.hpp"

namespace handscope {

/// Every track over one run of frames: a recording, which one pass in the background decodes for them all, or a
/// history, which grows frame by frame.
class Tracks {
public:
    Tracks(std::shared_ptr<const Recording> recording, const TrackSettings& settings);
    /// The history must be empty, and outlive this.
    explicit Tracks(const History& history) : history_{&history} {}

    /// Reads the frames again only for the tracks that need it.
    void configure(const TrackSettings& settings);
    /// Each frame that the history has just taken.
    void add(const Frame& frame);
    /// Takes in what has been read meanwhile. Throws an Error if reading has failed.
    void poll();

    /// From 0 to 1 while a recording is being read, else empty.
    std::optional<double> progress() const;
    /// Whether flags and pinches are known up to that time.
    bool covers(Time time) const;
    /// Changes whenever a track's data does.
    std::int64_t revision() const { return revision_; }

    const Strips& strips() const { return flags_.strips(); }
    const PerSide<PoseRuns>& pose_runs() const { return flags_.pose_runs(); }
    PinchTrace trace() const { return pinch_.trace(); }
    std::span<const TimeSpan> pinches(Side side) const { return pinch_.pinches(side); }
    const std::optional<JointSeries>& series() const { return series_.series(); }
    const HealthReport& health() const { return health_.report(); }
    /// Null until a recording has been read to its end. They are then safe on any thread.
    std::shared_ptr<const PinchSamples> finished_samples() const;
    /// The time must be covered.
    PerSide<PinchDetector> detectors_at(Time time) { return pinch_.detectors_at(time); }

private:
    std::array<Track*, 4> all() { return {&flags_, &pinch_, &series_, &health_}; }
    void read_again();
    void refresh();

    std::shared_ptr<const Recording> recording_;
    const History* history_ = nullptr;
    Time kept_from_{};
    std::int64_t revision_ = 0;

    FlagTrack flags_;
    PinchTrack pinch_;
    SeriesTrack series_;
    HealthTrack health_;

    /// The tracks that the scan is filling.
    std::vector<Track*> unread_;
    std::optional<Scan> scan_;
};

} // namespace handscope
