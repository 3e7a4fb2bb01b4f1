#include "core/playback/health_track.hpp"

#include "core/base/clock.hpp"

namespace handscope {

namespace {

/// A report's cost grows with the findings so far, so one is made only this often.
constexpr Time report_period = std::chrono::milliseconds{250};

} // namespace

std::optional<ScanTask> HealthTrack::restart() {
    struct Work {
        HealthMonitor monitor;
        Clock::time_point next_report;
    };
    report_ = {};
    const auto work = std::make_shared<Work>(HealthMonitor{unrecorded_});
    const auto collect = [this, work](const FrameReader& reader, bool is_last) -> Delivery {
        const auto now = Clock::now();
        if (!is_last && now < work->next_report) {
            return [] {};
        }
        work->next_report = now + report_period;
        const auto report = std::make_shared<HealthReport>(work->monitor.report());
        add_damage(report->findings, reader.damage(), reader.details(), report->statistics.duration);
        return [this, report] { report_ = std::move(*report); };
    };
    return ScanTask{[work](const Frame& frame) { work->monitor.add(frame); }, collect};
}

void HealthTrack::add(const Frame& frame) {
    if (!monitor_) {
        monitor_ = std::make_unique<HealthMonitor>();
    }
    monitor_->add(frame);
    latest_ = frame.time;
}

void HealthTrack::refresh() {
    if (monitor_ && (!reported_at_ || latest_ - *reported_at_ > report_period)) {
        reported_at_ = latest_;
        report_ = monitor_->report();
    }
}

} // namespace handscope
