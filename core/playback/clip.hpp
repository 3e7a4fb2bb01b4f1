#pragma once

#include "core/playback/tracks.hpp"
#include "core/playback/work_owner.hpp"

namespace handscope {

struct Playback {
    bool is_paused = false;
    double speed = 1;
    /// Over the selection, or else the whole clip.
    bool loops = true;
    std::optional<TimeSpan> selection;

    bool operator==(const Playback&) const = default;
};

/// A recording under the timeline, and where it stands.
struct Clip {
    /// `path` is empty for frames that are in no file.
    Clip(std::shared_ptr<const Recording> frames, std::string title, std::filesystem::path file,
         const TrackSettings& settings);

    TimeSpan extent() const { return {recording->start(), recording->end()}; }
    TimeSpan played_span() const { return playback.loops && playback.selection ? *playback.selection : extent(); }
    void seek(Time time);
    /// Hands over the frames that come due. Returns whether it went back to the start of its loop instead.
    bool advance(Time elapsed, const FrameSink& sink);

    std::shared_ptr<const Recording> recording;
    std::string name;
    std::filesystem::path path;
    ImportOptions read_with;
    /// Whether its file is a log, whose layout can be changed.
    bool is_log = false;
    /// As its file has them, and with the user's changes.
    Details stored = recording->details();
    Details details = stored;
    WorkOwner owner;
    Tracks tracks;
    Cursor cursor{recording};
    Time position = recording->start();
    Playback playback;
};

} // namespace handscope
