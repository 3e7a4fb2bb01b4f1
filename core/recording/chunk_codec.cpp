#include "core/recording/chunk_codec.hpp"

#include <zstd.h>

#include <bit>

namespace handscope {

namespace {

using Word = std::uint32_t;
template <std::size_t Count>
using Words = std::array<Word, Count>;

constexpr std::size_t frame_words = 10;
constexpr std::size_t hand_words = 3;
constexpr std::size_t joint_words = 15;
constexpr std::size_t channel_count = frame_words + 2 * (hand_words + joint_count * joint_words);
constexpr std::size_t frame_bytes = channel_count * sizeof(Word);
constexpr int compression_level = 1;

Word bits(float value) {
    return std::bit_cast<Word>(value);
}

float real(Word word) {
    return std::bit_cast<float>(word);
}

template <class... Parts>
Word join(Parts... parts) {
    Word word = 0;
    unsigned shift = 0;
    ((word |= static_cast<Word>(parts) << shift, shift += 8), ...);
    return word;
}

std::uint8_t part(Word word, unsigned index) {
    return static_cast<std::uint8_t>(word >> (8 * index));
}

template <class Key>
Key known(std::uint8_t value, const EnumNames<Key>& /*names*/) {
    if (value >= enum_size<Key>) {
        throw DamagedChunk{"it holds a value that this format does not have"};
    }
    return static_cast<Key>(value);
}

std::optional<float> real_if(std::uint8_t present, Word word) {
    return present != 0 ? std::optional{real(word)} : std::nullopt;
}

Pose pose_from(const Word* w) {
    return {{real(w[0]), real(w[1]), real(w[2])}, glm::quat::wxyz(real(w[6]), real(w[3]), real(w[4]), real(w[5]))};
}

Words<frame_words> words_of(const Frame& frame) {
    const auto& [p, q] = frame.head.pose;
    const auto time = static_cast<std::uint64_t>(frame.time.count());
    return {bits(p.x),
            bits(p.y),
            bits(p.z),
            bits(q.x),
            bits(q.y),
            bits(q.z),
            bits(q.w),
            static_cast<Word>(time),
            static_cast<Word>(time >> 32U),
            join(frame.head.flags.bits, frame.focused, frame.origin, frame.space)};
}

void restore(Frame& frame, const Words<frame_words>& w) {
    frame.head = {pose_from(w.data()), {part(w[9], 0)}};
    frame.time = Time{static_cast<std::int64_t>(w[7] | std::uint64_t{w[8]} << 32U)};
    frame.focused = part(w[9], 1) != 0;
    frame.origin = known(part(w[9], 2), origin_names);
    frame.space = known(part(w[9], 3), space_names);
}

Words<hand_words> words_of(const Hand& hand) {
    return {bits(hand.interaction_pinch.value_or(0)), bits(hand.aim_pinch.value_or(0)),
            join(hand.active, hand.data_source, hand.interaction_pinch.has_value(), hand.aim_pinch.has_value())};
}

void restore(Hand& hand, const Words<hand_words>& w) {
    hand.active = part(w[2], 0) != 0;
    hand.data_source = known(part(w[2], 1), data_source_names);
    hand.interaction_pinch = real_if(part(w[2], 2), w[0]);
    hand.aim_pinch = real_if(part(w[2], 3), w[1]);
}

Words<joint_words> words_of(const JointSample& joint) {
    const auto& [p, q] = joint.pose;
    const glm::vec3& v = joint.linear_velocity;
    const glm::vec3& a = joint.angular_velocity;
    return {bits(p.x),
            bits(p.y),
            bits(p.z),
            bits(q.x),
            bits(q.y),
            bits(q.z),
            bits(q.w),
            bits(v.x),
            bits(v.y),
            bits(v.z),
            bits(a.x),
            bits(a.y),
            bits(a.z),
            bits(joint.reported_radius.value_or(0)),
            join(joint.flags.bits, joint.velocity_flags.bits, joint.reported_radius.has_value())};
}

void restore(JointSample& joint, const Words<joint_words>& w) {
    joint.pose = pose_from(w.data());
    joint.linear_velocity = {real(w[7]), real(w[8]), real(w[9])};
    joint.angular_velocity = {real(w[10]), real(w[11]), real(w[12])};
    joint.reported_radius = real_if(part(w[14], 2), w[13]);
    joint.flags = {part(w[14], 0)};
    joint.velocity_flags = {part(w[14], 1)};
}

/// Calls `visit` with a function from a frame to each of its parts, in the order of their channels.
template <class Visit>
void for_each_part(Visit visit) {
    visit([](auto& frame) -> auto& { return frame; });
    for (const Side side : both_sides) {
        visit([side](auto& frame) -> auto& { return frame.hands[side]; });
        for (const Joint joint : all_joints) {
            visit([side, joint](auto& frame) -> auto& { return frame.hands[side].joints[joint]; });
        }
    }
}

/// Small steps either way leave the high bytes zero, and bytes of one rank compress best together.
void split_into_planes(std::span<const Word> deltas, std::uint8_t* __restrict planes, std::size_t plane_size) {
    for (unsigned rank = 0; rank < sizeof(Word); ++rank) {
        for (std::size_t i = 0; i < deltas.size(); ++i) {
            planes[rank * plane_size + i] = part((deltas[i] << 1U) ^ (0 - (deltas[i] >> 31U)), rank);
        }
    }
}

void merge_planes(std::span<Word> deltas, const std::uint8_t* __restrict planes, std::size_t plane_size) {
    for (std::size_t i = 0; i < deltas.size(); ++i) {
        const Word zigzag =
            join(planes[i], planes[plane_size + i], planes[2 * plane_size + i], planes[3 * plane_size + i]);
        deltas[i] = (zigzag >> 1U) ^ (0 - (zigzag & 1U));
    }
}

std::size_t checked(std::size_t result) {
    if (ZSTD_isError(result) != 0) {
        fail("cannot compress: {}", ZSTD_getErrorName(result));
    }
    return result;
}

} // namespace

void ChunkCodec::Free::operator()(ZSTD_CCtx_s* context) const {
    ZSTD_freeCCtx(context);
}

void ChunkCodec::Free::operator()(ZSTD_DCtx_s* context) const {
    ZSTD_freeDCtx(context);
}

std::span<const std::byte> ChunkCodec::encode(std::span<const Frame> frames) {
    const std::size_t count = frames.size();
    const std::size_t plane_size = count * channel_count;
    planes_.resize(count * frame_bytes);
    deltas_.resize(count * joint_words);
    std::size_t done = 0;
    for_each_part([&](auto part_of) {
        decltype(words_of(part_of(frames[0]))) last{};
        for (std::size_t frame = 0; frame < count; ++frame) {
            const auto words = words_of(part_of(frames[frame]));
            for (std::size_t channel = 0; channel < words.size(); ++channel) {
                deltas_[channel * count + frame] = words[channel] - last[channel];
            }
            last = words;
        }
        split_into_planes(std::span{deltas_}.first(count * last.size()), &planes_[done], plane_size);
        done += count * last.size();
    });

    if (!compressor_) {
        compressor_.reset(ZSTD_createCCtx());
    }
    ZSTD_CCtx* const context = compressor_.get();
    checked(ZSTD_CCtx_reset(context, ZSTD_reset_session_only));
    checked(ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, compression_level));
    checked(ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1));
    checked(ZSTD_CCtx_setPledgedSrcSize(context, planes_.size()));
    packed_.resize(sizeof(Word) * ZSTD_compressBound(plane_size));
    ZSTD_outBuffer out{packed_.data(), packed_.size(), 0};
    for (std::size_t rank = 0; rank < sizeof(Word); ++rank) {
        // Flushing gives each plane entropy tables of its own.
        ZSTD_inBuffer in{&planes_[rank * plane_size], plane_size, 0};
        if (checked(ZSTD_compressStream2(context, &out, &in, rank == 3 ? ZSTD_e_end : ZSTD_e_flush)) != 0) {
            fail("cannot compress: the output outgrew its bound");
        }
    }
    return std::span{packed_}.first(out.pos);
}

void ChunkCodec::decode(std::span<const std::byte> packed, Chunk& frames) {
    const auto size = ZSTD_getFrameContentSize(packed.data(), packed.size());
    if (size == 0 || size > most_chunk_frames * frame_bytes || size % frame_bytes != 0) {
        throw DamagedChunk{"its header is not a chunk's"};
    }
    if (!decompressor_) {
        decompressor_.reset(ZSTD_createDCtx());
    }
    // Never shrunk: chunks differ by a frame or so, and growing again would clear the bytes.
    planes_.resize(std::max<std::size_t>(planes_.size(), size));
    const std::size_t result =
        ZSTD_decompressDCtx(decompressor_.get(), planes_.data(), size, packed.data(), packed.size());
    if (result != size) {
        throw DamagedChunk{fmt::format("its bytes have changed (zstd: {})", ZSTD_getErrorName(result))};
    }
    const std::size_t count = size / frame_bytes;
    frames.resize(count);
    deltas_.resize(count * joint_words);
    std::size_t done = 0;
    for_each_part([&](auto part_of) {
        decltype(words_of(part_of(frames[0]))) words{};
        merge_planes(std::span{deltas_}.first(count * words.size()), &planes_[done], count * channel_count);
        done += count * words.size();
        const Word* deltas = deltas_.data();
        for (Frame& frame : frames) {
            for (std::size_t channel = 0; channel < words.size(); ++channel) {
                words[channel] += deltas[channel * count];
            }
            restore(part_of(frame), words);
            ++deltas;
        }
    });
}

} // namespace handscope
