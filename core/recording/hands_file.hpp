#pragma once

#include "core/recording/recorder.hpp"

namespace handscope {

inline bool is_hands_file(const std::filesystem::path& path) {
    return extension_of(path) == ".hands";
}

/// Takes the same time whatever the recording's length.
std::shared_ptr<const Recording> open_hands_file(const std::filesystem::path& path);

std::unique_ptr<ChunkWriter> make_hands_writer(const std::filesystem::path& path, Overwrite overwrite, Appear appear);

/// Replaces a file's markers and labels in one transaction. Throws an Error if its other details are not these.
void update_details(const std::filesystem::path& path, const Details& details);

/// The frames in a nameless temporary file, which goes when the recording or the process does.
std::shared_ptr<const Recording> store_temporarily(FrameReader& reader, const Progress& progress);

} // namespace handscope
