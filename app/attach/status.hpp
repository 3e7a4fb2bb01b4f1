#pragma once

#include "app/layer/channel.hpp"
#include "core/recording/facts.hpp"
#include "core/xr/status.hpp"

namespace handscope::attach {

struct CallRecord {
    std::uint64_t calls = 0;
    std::uint64_t failures = 0;
    XrResult last_error = XR_SUCCESS;
    /// The latest call failed. For locating: the latest call for either hand.
    bool is_failing = false;
};

/// What the program has done with one OpenXR instance.
struct InstanceUse {
    std::string application;
    std::string engine;
    std::string runtime;
    std::string runtime_version;
    /// Empty until the program has found a headset.
    std::optional<std::string> system;
    layer::Known offers_hands = layer::Known::unknown;
    layer::Known supports_hands = layer::Known::unknown;
    bool enabled_hands = false;
    bool asked_for_hand_functions = false;
    xr::SessionState state = xr::SessionState::none;
    bool is_running = false;
    bool was_focused = false;
    bool is_destroyed = false;
    PerSide<bool> had_tracker;
    EnumArray<layer::Call, CallRecord> calls;
};

/// The instance with that number, or else the one that got furthest. Empty until the program makes one.
std::optional<InstanceUse> read_instance_use(const layer::Channel& channel, std::optional<std::uint32_t> followed);

struct Ending {
    /// As a shell gives it: 128 plus the signal for a program that was killed.
    int status = 0;
    /// "exited with status 3".
    std::string text;
};

/// Another API layer, which may answer the program's hand calls before ours sees them.
struct LayerAbove {
    std::string name;
    /// The variable that switches it off.
    std::string disabled_by;
};

struct Status {
    /// Its file name.
    std::string program;
    /// Empty while it runs.
    std::optional<Ending> ending;
    std::optional<InstanceUse> instance;
    /// The recording's name. Empty for live hands.
    std::string replay;
    std::optional<LayerAbove> layer_above;

    /// It has located a hand within the last half second. Otherwise the latest frame is stale.
    bool is_receiving = false;
    /// The space that it asks for, in words. Empty until it has.
    std::string space;
    std::uint64_t frames = 0;
    /// The latest frame, and the latest in which the hands were most complete.
    Frame latest;
    Frame best;

    /// Lost to the window and to the recording, because the inspector fell behind the program.
    std::uint64_t dropped_samples = 0;
    /// Recorded, but lost to a window that fell behind.
    std::uint64_t unshown_frames = 0;
    /// Answers in a second space, or to a second instance, while we follow the first.
    std::uint64_t other_samples = 0;
    /// Frames that were asked for at a time no later than the one before, and are placed just after it.
    std::uint64_t retimed_frames = 0;
    /// Locate calls that got inactive hands, because the replay fell behind the program.
    std::uint64_t missed_replay_calls = 0;
    /// What has gone wrong with recording or replaying.
    std::string problem;

    /// Nothing more is to come, so the ladder says how far the program got.
    bool is_over() const { return !is_receiving && (ending || (instance && instance->is_destroyed)); }
};

/// The status as label and value, for a panel or a report.
std::vector<std::pair<std::string, std::string>> describe(const Status& status);

/// What a recording of these frames should say about them, for Details::facts.
Facts recording_facts(const Status& status);

/// One line for each count above that is not zero, and for the problem.
std::vector<std::string> warnings(const Status& status);

/// "xrLocateHandJointsEXT returned XR_ERROR_TIME_INVALID (3 of 200 calls)". Empty if none failed.
std::string describe_failures(const InstanceUse& instance, layer::Call call);

} // namespace handscope::attach
