#include "app/timeline/overview.hpp"

namespace handscope {

namespace {

using namespace std::chrono_literals;

constexpr std::size_t checkpoint_frames = 2048;

/// For a history, which is short enough to read at once.
template <class Part>
void refill(Part& part, const History& history) {
    if (!history.empty()) {
        for (const auto reader = read_range(history.snapshot({})); const Frame* frame = reader->next();) {
            part.add(*frame);
        }
    }
}

/// Builds `whole`, which starts out empty, from parts that are made in the background.
template <class Part>
void scan_into(std::optional<Scan>& scan, const std::shared_ptr<const Recording>& recording, Part& whole,
               std::int64_t& revision) {
    const auto part = std::make_shared<Part>(whole);
    scan.emplace(
        recording, [part](const Frame& frame) { part->add(frame); },
        [part, empty = whole, &whole, &revision](const FrameReader& /*reader*/, bool /*is_last*/) {
            return [later = std::make_shared<Part>(std::exchange(*part, empty)), &whole, &revision] {
                whole.append(*later);
                ++revision;
            };
        });
}

} // namespace

Overview::Overview(std::shared_ptr<const Recording> recording, const Outlook& outlook)
    : recording_{std::move(recording)}, outlook_{outlook} {
    start_strips();
    start_trace();
    start_series();
}

Overview::Overview(const History& history, const Outlook& outlook)
    : history_{&history}, outlook_{outlook}, monitor_{std::make_unique<HealthMonitor>()} {
    start_trace();
    start_series();
}

void Overview::start_strips() {
    struct Work {
        std::vector<GradedFrame> graded;
        HealthMonitor monitor;
        std::chrono::steady_clock::time_point next_report;
    };
    const auto work = std::make_shared<Work>();
    const auto add = [work](const Frame& frame) {
        work->graded.push_back(grade(frame));
        work->monitor.add(frame);
    };
    strip_scan_.emplace(recording_, add, [this, work](const FrameReader& reader, bool is_last) {
        // A report's cost grows with the findings so far, so it is made by the clock.
        std::shared_ptr<HealthReport> report;
        if (const auto now = std::chrono::steady_clock::now(); is_last || now > work->next_report) {
            work->next_report = now + 300ms;
            report = std::make_shared<HealthReport>(work->monitor.report());
            add_damage(report->findings, reader.damage(), reader.details(), report->statistics.duration);
        }
        return [this, report, graded = std::make_shared<std::vector<GradedFrame>>(std::exchange(work->graded, {}))] {
            for (const GradedFrame& frame : *graded) {
                strips_.add(frame);
            }
            if (report) {
                health_ = std::move(*report);
            }
        };
    });
}

void Overview::start_trace() {
    trace_scan_.reset();
    trace_ = PinchTrace{measures_of(outlook_.pinch)};
    history_ != nullptr ? refill(trace_, *history_) : scan_into(trace_scan_, recording_, trace_, revision_);
    ++revision_;
    restart_pinches();
}

void Overview::start_series() {
    series_scan_.reset();
    series_ = outlook_.plotted.transform([](const JointQuantity& what) { return JointSeries{what}; });
    if (series_) {
        history_ != nullptr ? refill(*series_, *history_) : scan_into(series_scan_, recording_, *series_, revision_);
    }
    ++revision_;
}

void Overview::configure(const Outlook& outlook) {
    const Outlook before = std::exchange(outlook_, outlook);
    if (measures_of(outlook.pinch) != trace_.measures()) {
        start_trace();
    } else if (outlook.pinch != before.pinch) {
        restart_pinches();
    }
    if (outlook.plotted != before.plotted) {
        start_series();
    }
}

void Overview::restart_pinches() {
    log_ = PinchLog{outlook_.pinch};
    logged_frames_ = 0;
    pinches_ = {};
    checkpoints_.clear();
    extend_pinches();
}

void Overview::extend_pinches() {
    if (logged_frames_ == trace_.size()) {
        return;
    }
    extend_log(log_, trace_, std::exchange(logged_frames_, trace_.size()));
    for (std::vector<TimeSpan>& spans : pinches_) {
        spans.clear();
    }
    for (const Pinch& pinch : log_.pinches()) {
        pinches_[pinch.side].push_back({pinch.start, pinch.end});
    }
}

void Overview::add(const Frame& frame) {
    strips_.add(grade(frame));
    trace_.add(frame);
    monitor_->add(frame);
    if (series_) {
        series_->add(frame);
    }
    ++revision_;
    if (const Time start = history_->start(); start - trace_.times().front() > 10s) {
        strips_.drop_before(start);
        trace_.drop_before(start);
        if (series_) {
            series_->drop_before(start);
        }
        restart_pinches();
    }
}

void Overview::poll() {
    for (std::optional<Scan>* scan : {&strip_scan_, &trace_scan_, &series_scan_}) {
        if (*scan) {
            (*scan)->poll();
        }
    }
    extend_pinches();
    if (history_ != nullptr && !history_->empty() && (!reported_at_ || history_->end() - *reported_at_ > 250ms)) {
        reported_at_ = history_->end();
        health_ = monitor_->report();
    }
}

std::optional<double> Overview::progress() const {
    std::optional<double> least;
    for (const std::optional<Scan>* scan : {&strip_scan_, &trace_scan_, &series_scan_}) {
        if (*scan && !(*scan)->is_done()) {
            least = std::min(least.value_or(1), (*scan)->progress());
        }
    }
    return least;
}

bool Overview::covers(Time time) const {
    return !trace_.empty() && trace_.times().back() >= time && strips_.reach() >= time;
}

PerSide<PinchDetector> Overview::detectors_at(Time time) {
    const auto run = [&](PerSide<PinchDetector> detectors, std::size_t first, std::size_t end) {
        for (const Side side : both_sides) {
            for (std::size_t index = first; index < end; ++index) {
                detectors[side].update(trace_.times()[index], trace_.distance(side, index));
            }
        }
        return detectors;
    };
    if (checkpoints_.empty()) {
        checkpoints_.push_back({{PinchDetector{Side::left, outlook_.pinch[Side::left]},
                                 PinchDetector{Side::right, outlook_.pinch[Side::right]}}});
    }
    const std::size_t count = trace_.count_until(time);
    const std::size_t nearest = count / checkpoint_frames;
    for (std::size_t known = checkpoints_.size(); known <= nearest; ++known) {
        checkpoints_.push_back(run(checkpoints_.back(), (known - 1) * checkpoint_frames, known * checkpoint_frames));
    }
    return run(checkpoints_[nearest], nearest * checkpoint_frames, count);
}

} // namespace handscope
