#include "core/pinch/pinch_log.hpp"

namespace handscope {

PinchEnd cause_of_end(const PinchState& state) {
    if (state.distance) {
        return PinchEnd::release;
    }
    return state.distance.error() == Gate::no_focus ? PinchEnd::focus : PinchEnd::loss;
}

PinchLog::PinchLog(const PinchSettings& settings)
    : detectors_{{PinchDetector{Side::left, settings}, PinchDetector{Side::right, settings}}} {}

void PinchLog::add(const Frame& frame) {
    for (const Side side : both_sides) {
        const PinchState& state = detectors_[side].update(frame);
        if (state.event == PinchEvent::press) {
            latest_[side] = pinches_.size();
            pinches_.push_back({.side = side, .start = frame.time});
        }
        if (state.held || state.event == PinchEvent::release) {
            Pinch& pinch = pinches_[latest_[side]];
            pinch.end = frame.time;
            pinch.ended_by = state.held ? PinchEnd::end : cause_of_end(state);
        }
    }
}

} // namespace handscope
