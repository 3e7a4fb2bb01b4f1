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
    index_invalid,
    thumb_estimated,
    index_estimated,
    not_finite,
    no_radii,
    no_finger_length,
};

inline constexpr EnumNames<Gate, 9> gate_reasons{{
    "the session has no focus",
    "the hand is inactive",
    "the thumb tip's position is not VALID",
    "the index tip's position is not VALID",
    "the thumb tip's position is not TRACKED",
    "the index tip's position is not TRACKED",
    "a tip's position is not finite",
    "the tips have no radii",
    "the index finger's length is unknown",
}};

/// In the metric's unit, or the reason that there is none.
using PinchDistance = std::expected<double, Gate>;

PinchDistance measure_pinch(const Hand& hand, bool focused, Metric metric);

/// "12.3 mm", or "0.15" for a ratio.
std::string format_distance(double distance, Metric metric);

/// Throws an Error unless enter is below release. Detectors call it.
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
};

/// Hysteresis over one hand's frames.
class PinchDetector {
public:
    explicit PinchDetector(Side side, const PinchSettings& settings = {});

    /// Keeps the state and the count.
    void configure(const PinchSettings& settings);
    const PinchState& update(const Frame& frame);
    const PinchState& state() const { return state_; }

private:
    Side side_;
    PinchSettings settings_;
    PinchState state_;
};

} // namespace handscope
