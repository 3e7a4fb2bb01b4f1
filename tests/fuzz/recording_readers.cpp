#include "core/health/monitor.hpp"
#include "core/logs/layout_file.hpp"
#include "core/logs/preview.hpp"
#include "core/pinch/pinch_log.hpp"
#include "core/recording/chunk_codec.hpp"
#include "core/retarget/animation_reader.hpp"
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

void read_frames(const std::filesystem::path& file, const ImportOptions& options = {}) {
    // An animation or an archive can be small and still last for hours.
    constexpr int most_frames = 2000;
    const auto reader = open_reader(file, options);
    PinchLog log{{}};
    const auto health = std::make_unique<HealthMonitor>(reader->details().unrecorded);
    Time latest{};
    for (int count = 0; const Frame* frame = count < most_frames ? reader->next() : nullptr; ++count) {
        expect(frame->time >= std::exchange(latest, frame->time));
        expect(reader->progress() >= 0 && reader->progress() <= 1);
        log.add(*frame);
        health->add(*frame);
    }
    health->report();
    details_to_json(reader->details());
}

} // namespace

void read_log(const std::filesystem::path& file) {
    try {
        read_frames(file, {.takes_any_size = true});
    } catch (const UnclearLog&) {
        preview_log(file, {.rate = 30, .hand = Side::right});
    }
}

void read_layout_file(const std::filesystem::path& file) {
    const ImportOptions options = with_layout({}, file);
    write_file("again.json", layout_to_json(options), Overwrite::yes);
    expect_no_refusal([&] { expect(with_layout({}, "again.json") == options); });
    // The seeds put it there.
    read_frames("log.csv", options);
}

void read_model_animation(const std::filesystem::path& file) {
    read_frames(file, {.read_animation = read_animation});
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
