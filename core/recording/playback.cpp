#include "core/recording/playback.hpp"

#include "core/base/files.hpp"
#include "core/recording/csv_reader.hpp"

#include <algorithm>

namespace handscope {

Recording load_recording(const std::filesystem::path& path, const Progress& progress) {
    CsvReader reader{path};
    Recording recording;
    for (Frame frame; reader.next(frame);) {
        if (recording.size() == most_frames_in_memory) {
            fail("{}: more than {} frames, which is the most that the window holds", to_utf8(path),
                 most_frames_in_memory);
        }
        recording.push_back(frame);
        if (progress) {
            progress(reader.progress());
        }
    }
    return recording;
}

void Playback::advance(Time elapsed, const FrameSink& sink) {
    position_ = std::min(position_ + elapsed, duration());
    for (; !finished() && recording_[next_].time <= position_; ++next_) {
        sink(recording_[next_]);
    }
}

void Playback::rewind() {
    position_ = {};
    next_ = 0;
}

Time Playback::neighbour(std::ptrdiff_t steps) const {
    const std::ptrdiff_t index = static_cast<std::ptrdiff_t>(next_) - 1 + steps;
    return recording_[std::clamp<std::ptrdiff_t>(index, 0, std::ssize(recording_) - 1)].time;
}

} // namespace handscope
