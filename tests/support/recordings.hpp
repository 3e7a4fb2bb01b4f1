#pragma once

#include "core/recording/recorder.hpp"

namespace handscope::test {

inline Chunk frames_of(const std::filesystem::path& path, const ImportOptions& options = {}) {
    Chunk frames;
    for (const auto reader = open_reader(path, options); const Frame* frame = reader->next();) {
        frames.push_back(*frame);
    }
    return frames;
}

inline Details details_of(const std::filesystem::path& path) {
    const auto reader = open_reader(path);
    while (reader->next() != nullptr) {
    }
    return reader->details();
}

inline void save(const Chunk& frames, const std::filesystem::path& path, const Details& details = {}) {
    Recorder recorder{path, Overwrite::yes, details, Appear::when_whole};
    for (const Frame& frame : frames) {
        recorder.add(frame);
    }
    recorder.finish();
}

inline void convert(const std::filesystem::path& from, const std::filesystem::path& to) {
    Recorder recorder{to, Overwrite::no, {}, Appear::when_whole};
    copy_frames(*open_reader(from), recorder);
}

} // namespace handscope::test
