#pragma once

#include "core/health/monitor.hpp"
#include "core/playback/track.hpp"

namespace handscope {

/// The findings and statistics so far. On a feed they cover its whole life, and not only the part that is kept.
class HealthTrack final : public Track {
public:
    explicit HealthTrack(const Unrecorded& unrecorded = {}) : unrecorded_{unrecorded} {}

    std::optional<ScanTask> restart() override;
    void add(const Frame& frame) override;
    void refresh() override;

    const HealthReport& report() const { return report_; }

private:
    Unrecorded unrecorded_;
    HealthReport report_;
    /// Null until a feed gives a frame.
    std::unique_ptr<HealthMonitor> monitor_;
    Time latest_{};
    std::optional<Time> reported_at_;
};

} // namespace handscope
