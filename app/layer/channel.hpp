#pragma once

#include "app/layer/sample_queue.hpp"
#include "app/layer/tape.hpp"

namespace handscope::layer {

/// One of these holds the channel's address in the game's environment. The manifests name them too.
inline constexpr const char* watch_variable = "HANDSCOPE_WATCH";
inline constexpr const char* replay_variable = "HANDSCOPE_REPLAY";

enum class Call : std::uint8_t { create_instance, get_system, create_session, begin_session, create_tracker, locate };
inline constexpr EnumNames<Call> call_names{{"xrCreateInstance", "xrGetSystem", "xrCreateSession", "xrBeginSession",
                                             "xrCreateHandTrackerEXT", "xrLocateHandJointsEXT"}};

struct Tally {
    XrResult count(XrResult result) {
        const std::uint64_t number = ++calls;
        if (XR_FAILED(result)) {
            last_error = result;
            last_failed_call = number;
            ++failures;
        }
        return result;
    }

    std::atomic<std::uint64_t> calls;
    std::atomic<std::uint64_t> failures;
    std::atomic<std::uint64_t> last_failed_call;
    std::atomic<std::int32_t> last_error;
};

enum class Known : std::uint8_t { unknown, no, yes };

/// What one instance has done. Unlike samples, these are never dropped.
struct Facts {
    using Flag = std::atomic<std::uint8_t>;
    using Name = std::array<char, 256>;

    /// Sample::instance. It is stored once the fields down to `enabled_hands` are written.
    std::atomic<std::uint32_t> number;
    Name application;
    Name engine;
    Name runtime;
    XrVersion runtime_version;
    Known offers_hands;
    std::uint8_t enabled_hands;

    /// Set once the next two are written.
    Flag has_system;
    Name system;
    Known supports_hands;

    Flag asked_for_hand_functions;
    Flag is_running;
    Flag was_focused;
    Flag is_destroyed;
    std::atomic<std::int32_t> session_state;
    PerSide<Flag> had_tracker;
    EnumArray<Call, Tally> tallies;
};

/// All that the two sides share. Zeroed memory is an empty channel.
struct Channel {
    /// Changes with the layout, so that a layer from another version stays out.
    static constexpr std::uint64_t expected_format = 0x48414e4453'000001;

    Facts& facts_of(std::uint32_t instance) { return facts[instance % facts.size()]; }

    std::uint64_t format;
    std::atomic<std::uint32_t> instances;
    std::array<Facts, 64> facts;
    SampleQueue samples;
    ReplayClock clock;
    /// Locate calls that the tape did not reach.
    std::atomic<std::uint64_t> missed_cues;
    Tape tape;
};
static_assert(std::atomic<std::uint64_t>::is_always_lock_free, "locks do not work across processes");

} // namespace handscope::layer
