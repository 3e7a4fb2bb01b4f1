#include "core/pinch/pinch_log.hpp"

namespace handscope {

PinchEnd cause_of_end(const PinchState& state) {
    if (state.distance) {
        return PinchEnd::release;
    }
    return state.distance.error() == Gate::no_focus ? PinchEnd::focus : PinchEnd::loss;
}

PinchLog::PinchLog(const PerSide<PinchSettings>& settings)
    : detectors_{{PinchDetector{Side::left, settings[Side::left]}, PinchDetector{Side::right, settings[Side::right]}}} {
}

void PinchLog::add(const Frame& frame) {
    for (const Side side : both_sides) {
        note(side, frame.time, detectors_[side].update(frame));
    }
}

} // namespace handscope
