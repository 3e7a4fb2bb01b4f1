#pragma once

#include "core/recording/annotations.hpp"
#include "core/recording/recorder.hpp"

namespace handscope {

/// Takes the same time whatever the recording's length.
std::shared_ptr<const Recording> open_hands_file(const std::filesystem::path& path);

std::unique_ptr<ChunkWriter> make_hands_writer(const std::filesystem::path& path, Overwrite overwrite, Appear appear);

/// Changes a file's markers and labels from those of `before` to `after`, in one transaction, and keeps the changes
/// that others have made meanwhile. Returns what the file then holds. Throws an Error if it is now another recording.
Annotations update_annotations(const std::filesystem::path& path, const Details& before, const Annotations& after);

/// The frames in a nameless temporary file, which goes when the recording or the process does.
std::shared_ptr<const Recording> store_temporarily(FrameReader& reader, const Progress& progress);

} // namespace handscope
