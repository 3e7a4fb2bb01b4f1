#include "core/playback/tracks.hpp"

namespace handscope {

namespace {

/// Dropping moves what is left, so it waits until this much is out of date.
constexpr Time drop_batch = std::chrono::seconds{10};

/// For a history, which is short enough to read on the spot.
void run_now(const ScanTask& task, const History& history) {
    const auto reader = read_range(history.snapshot({}));
    while (const Frame* frame = reader->next()) {
        task.add(*frame);
    }
    task.collect(*reader, true)();
}

} // namespace

Tracks::Tracks(std::shared_ptr<const Recording> recording, const TrackSettings& settings)
    : recording_{std::move(recording)}, health_{recording_->details().unrecorded} {
    for (Track* track : all()) {
        track->configure(settings);
        unread_.push_back(track);
    }
    read_again();
}

void Tracks::configure(const TrackSettings& settings) {
    bool is_outdated = false;
    for (Track* track : all()) {
        if (track->configure(settings)) {
            is_outdated = true;
            std::erase(unread_, track);
            unread_.push_back(track);
        }
    }
    if (is_outdated) {
        read_again();
    }
    ++revision_;
    refresh();
}

void Tracks::read_again() {
    scan_.reset();
    std::vector<ScanTask> tasks;
    for (Track* track : unread_) {
        if (auto task = track->restart()) {
            tasks.push_back(std::move(*task));
        }
    }
    if (recording_ && !tasks.empty()) {
        scan_.emplace(recording_, std::move(tasks));
        return;
    }
    unread_.clear();
    for (const ScanTask& task : tasks) {
        if (!history_->empty()) {
            run_now(task, *history_);
        }
    }
}

void Tracks::add(const Frame& frame) {
    const Time start = history_->start();
    const bool drops = start - kept_from_ > drop_batch;
    for (Track* track : all()) {
        track->add(frame);
        if (drops) {
            track->drop_before(kept_from_ = start);
        }
    }
    ++revision_;
}

void Tracks::poll() {
    if (scan_) {
        const double before = scan_->progress();
        scan_->poll();
        if (scan_->is_done() || scan_->progress() != before) {
            ++revision_;
        }
        if (scan_->is_done()) {
            scan_.reset();
            unread_.clear();
        }
    }
    refresh();
}

void Tracks::refresh() {
    for (Track* track : all()) {
        track->refresh();
    }
}

std::optional<double> Tracks::progress() const {
    return scan_.transform([](const Scan& scan) { return scan.progress(); });
}

bool Tracks::covers(Time time) const {
    const std::span times = trace().times();
    // A later batch may hold more frames of the last time that has been read.
    const auto reaches = [&](std::optional<Time> last) { return last > time || (last && !scan_); };
    return !times.empty() && reaches(times.back()) && reaches(strips().reach());
}

std::shared_ptr<const PinchSamples> Tracks::finished_samples() const {
    return recording_ && !std::ranges::contains(unread_, &pinch_) ? pinch_.samples() : nullptr;
}

} // namespace handscope
