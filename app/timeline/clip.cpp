#include "app/timeline/clip.hpp"

#include <set>

namespace handscope {

Recollection recollect(const Cursor& cursor, Overview& overview) {
    const Time now = cursor.frame().time;
    Recollection recollection;
    if (overview.covers(now)) {
        std::set<Time> losses;
        for (const Side side : both_sides) {
            for (const Joint joint : all_joints) {
                if (const auto since = overview.strips().lost_since(side, joint, now)) {
                    losses.insert(*since);
                }
            }
        }
        if (!losses.empty()) {
            Cursor earlier = cursor;
            for (const Time loss : losses) {
                earlier.seek(loss - Time{1});
                recollection.frames.push_back(earlier.frame());
            }
        }
        recollection.detectors = overview.detectors_at(now);
    }
    recollection.frames.push_back(cursor.frame());
    return recollection;
}

Clip::Clip(std::shared_ptr<const Recording> frames, std::string title, std::filesystem::path file,
           const Outlook& outlook)
    : recording{std::move(frames)}, name{std::move(title)}, path{std::move(file)}, overview{recording, outlook} {}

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
