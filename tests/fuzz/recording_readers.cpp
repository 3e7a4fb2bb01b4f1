#include "core/pinch/pinch_log.hpp"
#include "core/recording/chunk_codec.hpp"
#include "tests/fuzz/readers.hpp"

#include <zstd.h>

namespace handscope::fuzz {

namespace {

/// Of one frame, before compression.
constexpr std::size_t frame_bytes = 3184;

/// Compared as bytes, since a NaN is data too.
void expect_round_trip(const Chunk& frames) {
    ChunkCodec codec;
    const Bytes packed{std::from_range, codec.encode(frames)};
    Chunk again;
    codec.decode(packed, again);
    expect(std::ranges::equal(codec.encode(again), packed));
}

} // namespace

void read_frames(const std::filesystem::path& file) {
    const auto reader = open_reader(file);
    PinchLog log{{}};
    Time latest{};
    while (const Frame* frame = reader->next()) {
        expect(frame->time >= std::exchange(latest, frame->time));
        expect(reader->progress() >= 0 && reader->progress() <= 1);
        log.add(*frame);
    }
    details_to_json(reader->details());
}

void read_hands(const std::filesystem::path& file) {
    Cursor cursor{open_recording(file)};
    const Time end = cursor.recording().end();
    for (const Time time : {end, end / 2, Time{}}) {
        cursor.seek(time);
        cursor.previous();
        cursor.next();
    }
    read_frames(file);
}

void read_chunk(const std::filesystem::path& file) {
    Bytes content = read_file(file, most_chunk_frames * frame_bytes);
    // The checksum stops nearly every change, so any other content is taken as planes and compressed first.
    if (ZSTD_getFrameContentSize(content.data(), content.size()) == ZSTD_CONTENTSIZE_ERROR) {
        content.resize((content.size() + frame_bytes - 1) / frame_bytes * frame_bytes);
        Bytes packed(ZSTD_compressBound(content.size()));
        packed.resize(ZSTD_compress(packed.data(), packed.size(), content.data(), content.size(), 1));
        content = std::move(packed);
    }
    Chunk frames;
    ChunkCodec{}.decode(content, frames);
    expect_no_refusal([&] { expect_round_trip(frames); });
}

} // namespace handscope::fuzz
