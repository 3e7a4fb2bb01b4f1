#pragma once

#include "app/keeping/kept_work.hpp"
#include "core/playback/excerpt.hpp"

namespace handscope {

/// Unsaved work in memory: a recording with its markers and labels, or the text of a bone map.
struct WorkContent {
    Excerpt take;
    std::string map;

    void save(const std::filesystem::path& path, Overwrite overwrite) const;
};

/// Unsaved work on disk.
struct WorkCopy {
    KeptWork work;
    /// Null until there is a file.
    std::shared_ptr<AtomicFile> note;
    /// The frames that the file has, so that new markers on them need no new copy.
    std::weak_ptr<const Recording> frames;
};

/// Brings the copy up to date, or else makes a new one in the first of the folders that takes it. Throws an Error
/// with each folder's cause if none does.
WorkCopy write_copy(const WorkCopy& old, const WorkContent& content, std::span<const std::filesystem::path> folders);

} // namespace handscope
