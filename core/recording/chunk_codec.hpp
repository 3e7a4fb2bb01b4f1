#pragma once

#include "core/base/files.hpp"
#include "core/recording/recording.hpp"

struct ZSTD_CCtx_s;
struct ZSTD_DCtx_s;

namespace handscope {

inline constexpr std::size_t most_chunk_frames = 1024;

/// Frames to checksummed, compressed bytes and back, bit for bit. docs/formats.md gives the layout.
class ChunkCodec {
public:
    /// From 1 to most_chunk_frames frames. The bytes are good until the next call.
    std::span<const std::byte> encode(std::span<const Frame> frames);
    /// Throws DamagedChunk for bytes that encode() did not make.
    void decode(std::span<const std::byte> packed, Chunk& frames);

private:
    struct Free {
        void operator()(ZSTD_CCtx_s* context) const;
        void operator()(ZSTD_DCtx_s* context) const;
    };

    std::unique_ptr<ZSTD_CCtx_s, Free> compressor_;
    std::unique_ptr<ZSTD_DCtx_s, Free> decompressor_;
    std::vector<std::uint8_t> planes_;
    std::vector<std::uint32_t> deltas_;
    Bytes packed_;
};

} // namespace handscope
