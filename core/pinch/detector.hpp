#pragma once

#include "core/hand/frame.hpp"
#include "core/pinch/settings.hpp"

#include <expected>
#include <string>

namespace handscope {

/// Why a hand cannot pinch in this frame.
enum class Gate : std::uint8_t {
    no_focus,
    hand_inactive,
    thumb_invalid,
    finger_invalid,
    thumb_estimated,
    finger_estimated,
    not_finite,
    no_radii,
    no_finger_length,
};

/// Such as "the index tip's position is not TRACKED".
std::string gate_reason(Gate gate, Digit finger = Digit::index);

/// In the metric's unit, or the reason that there is none.
using PinchDistance = std::expected<double, Gate>;

/// Distances are rounded to these steps of their unit: positions are floats, so tips exactly 25 mm apart can measure
/// 25.00003, and a threshold must mean the same anywhere in the room.
inline constexpr EnumArray<Metric, double> distance_steps{{1e3, 1e3, 1e5}};
/// Two kilometres, where a distance stops growing.
inline constexpr std::int32_t most_distance_steps = 2'000'000'000;

PinchDistance measure_pinch(const Hand& hand, bool focused, Metric metric, Digit finger = Digit::index);

/// "12.3 mm", or "0.15" for a ratio.
std::string format_distance(double distance, Metric metric);

/// The same with every digit that a threshold has: "21.25 mm".
std::string format_threshold(double threshold, Metric metric);

/// Throws an Error unless enter is below release and the rest is in range. Detectors call it.
void validate(const PinchSettings& settings);

enum class PinchEvent : std::uint8_t { none, press, release };

struct PinchState {
    PinchDistance distance = std::unexpected{Gate::hand_inactive};
    bool held = false;
    /// Set only in the frame in which `held` changes.
    PinchEvent event = PinchEvent::none;
    /// With `rearm`: no pinch can start until the fingers have opened.
    bool awaiting_open = false;
    int presses = 0;

    bool operator==(const PinchState&) const = default;
};

/// Hysteresis over one hand's frames.
class PinchDetector {
public:
    PinchDetector() = default;
    explicit PinchDetector(Side side, const PinchSettings& settings = {});

    /// Keeps the state and the count.
    void configure(const PinchSettings& settings);
    const PinchState& update(const Frame& frame);
    /// For a distance that is already measured, as these settings would measure it.
    const PinchState& update(Time time, const PinchDistance& distance);
    const PinchState& state() const { return state_; }

    bool operator==(const PinchDetector&) const = default;

private:
    /// Tells when a condition has held in every frame for long enough.
    class Dwell {
    public:
        bool lasts(bool condition, Time now, Time delay) {
            // The minimum also copes with a clock that jumps back.
            since_ = condition ? std::min(since_, now) : Time::max();
            return condition && now - since_ >= delay;
        }
        bool operator==(const Dwell&) const = default;

    private:
        Time since_ = Time::max();
    };

    Side side_ = Side::right;
    PinchSettings settings_;
    PinchState state_;
    Dwell closed_;
    Dwell open_;
};

// Inline, because dragging a threshold runs it over a whole recording.
inline const PinchState& PinchDetector::update(Time time, const PinchDistance& distance) {
    const auto [enter, release] = settings_.thresholds;
    const bool is_closed = closed_.lasts(distance && *distance <= enter, time, settings_.press_delay);
    const bool is_open = open_.lasts(distance && *distance >= release, time, settings_.release_delay);
    const bool was_held = state_.held;
    state_.distance = distance;
    state_.awaiting_open = settings_.rearm && !is_open && (state_.awaiting_open || !distance);
    state_.held = distance && !is_open && (was_held || (is_closed && !state_.awaiting_open));
    state_.event = state_.held == was_held ? PinchEvent::none : state_.held ? PinchEvent::press : PinchEvent::release;
    state_.presses += state_.event == PinchEvent::press ? 1 : 0;
    return state_;
}

} // namespace handscope
