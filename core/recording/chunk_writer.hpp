#pragma once

#include "core/recording/recording.hpp"

#include <span>

namespace handscope {

/// One file format's side of recording. Frames are timed from the first. A failure throws an Error that names
/// the file, the cause and what is kept.
class ChunkWriter {
public:
    ChunkWriter() = default;
    ChunkWriter(const ChunkWriter&) = delete;
    ChunkWriter& operator=(const ChunkWriter&) = delete;
    virtual ~ChunkWriter() = default;

    /// `details` is null while they are unchanged.
    virtual void write(std::span<const Chunk> chunks, const Details* details) = 0;
    virtual void finish() = 0;
};

/// The end of a failure's message. `kept` is empty for a file that has not appeared.
inline std::string what_is_kept(std::optional<Time> kept) {
    return kept ? fmt::format("; the first {:.1f} s are kept", to_seconds(*kept)) : "";
}

} // namespace handscope
