#pragma once

#include "core/hand/source.hpp"

#include <deque>
#include <filesystem>

namespace handscope {

/// Never empty, and timed from its first frame.
using Recording = std::deque<Frame>;

/// Gets the share done, from 0 to 1. It may throw to cancel the work.
using Progress = std::function<void(double)>;

/// Two hours at 90 Hz, about 2.3 GB in memory. Commands stream and have no such limit.
inline constexpr std::size_t most_frames_in_memory = 648'000;

Recording load_recording(const std::filesystem::path& path, const Progress& progress = {});

/// Plays a recording once. Analyses have state, so it only moves forwards: to go back, rewind.
class Playback final : public HandSource {
public:
    explicit Playback(Recording recording) : recording_{std::move(recording)} {}

    void advance(Time elapsed, const FrameSink& sink) override;
    void rewind();

    Time position() const { return position_; }
    Time duration() const { return recording_.back().time; }
    bool finished() const { return next_ == recording_.size(); }

    /// The time of the frame that many frames from the one last played, within the recording.
    Time neighbour(std::ptrdiff_t steps) const;

private:
    Recording recording_;
    Time position_{};
    std::size_t next_ = 0;
};

} // namespace handscope
