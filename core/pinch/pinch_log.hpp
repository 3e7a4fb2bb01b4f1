#pragma once

#include "core/pinch/detector.hpp"

#include <vector>

namespace handscope {

enum class PinchEnd : std::uint8_t { release, loss, focus, end };
inline constexpr EnumNames<PinchEnd> pinch_end_names{{"release", "loss", "focus", "end"}};

/// What ended a pinch, given the state in its first frame off.
PinchEnd cause_of_end(const PinchState& state);

struct Pinch {
    Side side = Side::left;
    Time start{};
    /// The first frame off or, for a pinch that is still held, the latest frame.
    Time end{};
    PinchEnd ended_by = PinchEnd::end;

    bool operator==(const Pinch&) const = default;
};

/// Runs a detector on each hand and lists the pinches in the order that they began.
class PinchLog {
public:
    explicit PinchLog(const PerSide<PinchSettings>& settings);

    void add(const Frame& frame);
    /// One hand's part of a frame, already measured.
    void add(Side side, Time time, const PinchDistance& distance) {
        note(side, time, detectors_[side].update(time, distance));
    }
    const std::vector<Pinch>& pinches() const { return pinches_; }
    const PinchState& state(Side side) const { return detectors_[side].state(); }

private:
    void note(Side side, Time time, const PinchState& state) {
        if (state.event == PinchEvent::press) {
            latest_[side] = pinches_.size();
            pinches_.push_back({.side = side, .start = time});
        }
        if (state.held || state.event == PinchEvent::release) {
            Pinch& pinch = pinches_[latest_[side]];
            pinch.end = time;
            pinch.ended_by = state.held ? PinchEnd::end : cause_of_end(state);
        }
    }

    PerSide<PinchDetector> detectors_;
    PerSide<std::size_t> latest_;
    std::vector<Pinch> pinches_;
};

} // namespace handscope
