#pragma once

#include "core/hand/frame.hpp"

#include <string>
#include <vector>

namespace handscope::xr {

/// The "I see no hand" ladder. Each step is its own fact; one never implies the next.
enum class Step : std::uint8_t { runtime, extension, headset, system, session, tracker, focus, hand, joints, model };
inline constexpr EnumNames<Step> step_names{{"loader and runtime found", "extension listed", "headset found",
                                             "system supports hands", "session running", "tracker created", "focused",
                                             "hand active", "joints valid", "model mapped"}};

/// XrSessionState, with `none` for no session.
enum class SessionState : std::uint8_t {
    none,
    idle,
    ready,
    synchronized,
    visible,
    focused,
    stopping,
    loss_pending,
    exiting
};
inline constexpr EnumNames<SessionState> session_state_names{
    {"NO SESSION", "IDLE", "READY", "SYNCHRONIZED", "VISIBLE", "FOCUSED", "STOPPING", "LOSS PENDING", "EXITING"}};

enum class SessionKind : std::uint8_t { headset_view, headless, minimal };
inline constexpr EnumNames<SessionKind> session_kind_names{{"headset view", "headless", "minimal graphics"}};

enum class MotionRange : std::uint8_t { unobstructed, conforming };
inline constexpr EnumNames<MotionRange> motion_range_names{{"unobstructed", "conforming to controller"}};

/// Each part is passed on only to a runtime that offers its extension.
struct TrackingRequest {
    /// `unknown` accepts either source.
    DataSource source = DataSource::unknown;
    MotionRange motion_range = MotionRange::unobstructed;

    bool operator==(const TrackingRequest&) const = default;
};

struct Failure {
    Step step = Step::runtime;
    std::string detail;
    /// Empty for the step's usual remedy.
    std::string remedy;
};

/// Over the latest second.
struct Timing {
    double samples_per_second = 0;
    /// Zero when headless.
    double display_period_ms = 0;
    /// From the end of the runtime's wait to handing the frame over.
    double mean_work_ms = 0;
    double longest_work_ms = 0;
};

struct Status {
    /// False until the first attempt to connect has an outcome.
    bool settled = false;
    /// What stops the connection, up to Step::tracker.
    std::optional<Failure> failure;
    /// Why the latest session ended, until another runs.
    std::string interruption;
    /// We have no instance, and create none until the user says so, because that can launch the runtime.
    bool awaits_user = false;
    /// The runtime has been destroying our session or instance for seconds. No other can be made until it returns.
    bool is_stuck = false;

    std::string runtime;
    std::string runtime_version;
    std::string system;
    std::string gpu;
    std::vector<std::string> offered_extensions;
    std::vector<std::string> enabled_extensions;
    std::vector<std::string> layers;
    /// Optional features that failed, and fallbacks taken.
    std::vector<std::string> notes;

    SessionKind kind = SessionKind::headless;
    SessionState state = SessionState::none;
    bool running = false;
    Space space = Space::unknown;
    bool offers_data_source = false;
    bool offers_motion_range = false;
    /// Hands that are made from controllers are what was asked for, and no fault.
    bool takes_controller_hands = false;
    /// The latest error from locating joints, while it lasts.
    std::string locate_error;

    int sessions_started = 0;
    int space_changes = 0;
    /// Frames that the consumer was too slow to take.
    std::size_t dropped_frames = 0;
    Timing timing;
};

} // namespace handscope::xr
