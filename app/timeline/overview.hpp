#pragma once

#include "app/timeline/joint_series.hpp"
#include "app/timeline/scan.hpp"
#include "app/timeline/strips.hpp"
#include "core/health/monitor.hpp"
#include "core/pinch/trace.hpp"
#include "core/recording/history.hpp"

namespace handscope {

/// What an overview is to work out.
struct Outlook {
    PerSide<PinchSettings> pinch;
    std::optional<JointQuantity> plotted;

    bool operator==(const Outlook&) const = default;
};

/// All that the timeline and the Health panel show of a run of frames: a recording, which is read in the
/// background, or a history, which grows frame by frame.
class Overview {
public:
    Overview(std::shared_ptr<const Recording> recording, const Outlook& outlook);
    /// The history must outlive it.
    Overview(const History& history, const Outlook& outlook);
    Overview(const Overview&) = delete;
    Overview& operator=(const Overview&) = delete;

    void configure(const Outlook& outlook);
    /// Each frame that the history has just taken.
    void add(const Frame& frame);
    /// Takes in what has been read meanwhile. Throws an Error if reading has failed.
    void poll();

    /// From 0 to 1 while a recording is being read, else empty.
    std::optional<double> progress() const;
    /// Whether everything up to that time is known.
    bool covers(Time time) const;
    /// Changes whenever the trace or the series does.
    std::int64_t revision() const { return revision_; }

    const Strips& strips() const { return strips_; }
    const PinchTrace& trace() const { return trace_; }
    std::span<const TimeSpan> pinches(Side side) const { return pinches_[side]; }
    const std::optional<JointSeries>& series() const { return series_; }
    const HealthReport& health() const { return health_; }
    /// As they stand after the frame at that time, which must be covered.
    PerSide<PinchDetector> detectors_at(Time time);

private:
    void start_strips();
    void start_trace();
    void start_series();
    void restart_pinches();
    void extend_pinches();

    std::shared_ptr<const Recording> recording_;
    const History* history_ = nullptr;
    Outlook outlook_;
    std::int64_t revision_ = 0;

    Strips strips_;
    PinchTrace trace_;
    std::optional<JointSeries> series_;
    HealthReport health_;
    /// For a history only.
    std::unique_ptr<HealthMonitor> monitor_;
    std::optional<Time> reported_at_;

    PinchLog log_{outlook_.pinch};
    std::size_t logged_frames_ = 0;
    PerSide<std::vector<TimeSpan>> pinches_;
    /// The detectors after every so many frames, so that a seek never runs them from the start.
    std::vector<PerSide<PinchDetector>> checkpoints_;

    std::optional<Scan> strip_scan_;
    std::optional<Scan> trace_scan_;
    std::optional<Scan> series_scan_;
};

} // namespace handscope
