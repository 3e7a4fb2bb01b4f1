#include "core/playback/clip.hpp"

namespace handscope {

Clip::Clip(std::shared_ptr<const Recording> frames, std::string title, std::filesystem::path file,
           const TrackSettings& settings)
    : recording{std::move(frames)}, name{std::move(title)}, path{std::move(file)}, tracks{recording, settings} {}

void Clip::seek(Time time) {
    position = std::max(std::min(time, recording->end()), recording->start());
    cursor.seek(position);
}

bool Clip::advance(Time elapsed, const FrameSink& sink) {
    if (playback.is_paused) {
        return false;
    }
    const auto [start, end] = played_span();
    if (position >= end || position < start) {
        playback.is_paused = !playback.loops;
        if (playback.loops) {
            seek(start);
        }
        return playback.loops;
    }
    position = std::min(position + std::chrono::duration_cast<Time>(elapsed * playback.speed), end);
    while (cursor.next(position)) {
        sink(cursor.frame());
    }
    return false;
}

} // namespace handscope
