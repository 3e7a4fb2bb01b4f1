#pragma once

#include "core/recording/recorder.hpp"

namespace handscope {

/// Part of a recording with the user's markers and labels, safe to save on any thread.
struct Excerpt {
    std::shared_ptr<const Recording> recording;
    Details details;
    TimeSpan span;

    /// Returns the length.
    Time save(const std::filesystem::path& path, Overwrite overwrite, const Progress& progress = {}) const {
        Recorder recorder{path, overwrite, {}, Appear::when_whole};
        copy_frames(*read_range(recording, span.start, span.end), recorder, progress, excerpt(details, {}, span.end));
        return recorder.duration();
    }
};

} // namespace handscope
