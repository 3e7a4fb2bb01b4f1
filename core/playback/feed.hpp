#pragma once

#include "core/playback/tracks.hpp"
#include "core/playback/work_owner.hpp"
#include "core/recording/recorder.hpp"

namespace handscope {

/// A source's frames as they arrive, timed from the first: their last two minutes, and the file that takes them.
struct Feed {
    Feed(std::shared_ptr<HandSource> hands, bool are_live, Facts facts = {})
        : source{std::move(hands)}, is_live{are_live}, details{std::move(facts)} {}

    /// Hands over the frames that have come due, on the feed's clock.
    void advance(Time elapsed, const FrameSink& sink) {
        source->advance(elapsed, [&](const Frame& frame) {
            if (history.empty()) {
                details.clock_offset = frame.time;
            }
            latest = frame;
            latest.time -= details.clock_offset;
            history.add(latest);
            tracks.add(latest);
            if (recorder) {
                recorder->add(latest);
                recorded_from = std::min(recorded_from, latest.time);
            }
            sink(latest);
        });
    }

    TimeSpan extent() const { return history.empty() ? TimeSpan{} : TimeSpan{history.start(), history.end()}; }
    std::string title() const { return is_live ? "live hands" : "simulated hands"; }

    std::shared_ptr<HandSource> source;
    bool is_live;
    Details details;
    History history;
    Tracks tracks{history};
    Frame latest;
    std::shared_ptr<Recorder> recorder;
    std::filesystem::path recorder_path;
    /// The time of the first frame that the recorder has taken.
    Time recorded_from = Time::max();
    WorkOwner owner;
};

} // namespace handscope
