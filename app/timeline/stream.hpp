#pragma once

#include "app/timeline/overview.hpp"
#include "app/timeline/work_owner.hpp"
#include "core/recording/recorder.hpp"

namespace handscope {

/// Frames as they arrive, timed from the first: their last two minutes, and the file that takes them, if any.
struct Stream {
    Stream(Details about, const Outlook& outlook) : details{std::move(about)}, overview{history, outlook} {}

    /// Returns the frame on the stream's clock.
    const Frame& add(const Frame& frame) {
        if (history.empty()) {
            details.clock_offset = frame.time;
        }
        latest = frame;
        latest.time -= details.clock_offset;
        history.add(latest);
        overview.add(latest);
        if (recorder) {
            recorder->add(latest);
            recorded_from = std::min(recorded_from, latest.time);
        }
        return latest;
    }

    TimeSpan extent() const { return history.empty() ? TimeSpan{} : TimeSpan{history.start(), history.end()}; }

    Details details;
    History history;
    Overview overview;
    Frame latest;
    std::shared_ptr<Recorder> recorder;
    std::filesystem::path recorder_path;
    /// The time of the first frame that the recorder has taken.
    Time recorded_from = Time::max();
    WorkOwner owner;
};

} // namespace handscope
