#include "app/workspace/inspection.hpp"

namespace handscope {

Inspection::Inspection(Settings settings, HandModels models)
    : settings_{std::move(settings)}, models_{std::move(models)},
      detectors_{{PinchDetector{Side::left, settings_.pinch[Side::left]},
                  PinchDetector{Side::right, settings_.pinch[Side::right]}}} {
    for (const Side side : both_sides) {
        rebuild(side);
    }
}

void Inspection::configure(const Settings& settings, const HandModels& models) {
    const bool has_new_mode = settings.update != settings_.update;
    settings_ = settings;
    for (const Side side : both_sides) {
        detectors_[side].configure(settings.pinch[side]);
        if (has_new_mode || models[side] != models_[side]) {
            models_[side] = models[side];
            rebuild(side);
        }
    }
}

void Inspection::rebuild(Side side) {
    const Rig& rig = models_[side]->rig;
    for (const RetargetMethod method : {RetargetMethod::adaptive, RetargetMethod::engine}) {
        auto& retargeter = retargeters_[side][method] =
            rig.hands[side] ? make_retargeter(rig, side, method, settings_.update) : nullptr;
        if (retargeter) {
            retargeter->update(frame_.hands[side]);
        }
    }
}

void Inspection::add(const Frame& frame) {
    frame_ = frame;
    for (const Side side : both_sides) {
        if (detectors_[side].update(frame).event != PinchEvent::none) {
            pinch_events_[side] = frame.time;
        }
        for (const auto& retargeter : retargeters_[side]) {
            if (retargeter) {
                retargeter->update(frame.hands[side]);
            }
        }
    }
}

void Inspection::restart(std::span<const Frame> frames, const std::optional<PerSide<PinchDetector>>& detectors) {
    *this = {settings_, models_};
    for (const Frame& frame : frames) {
        add(frame);
    }
    detectors_ = detectors.value_or(detectors_);
    pinch_events_ = {};
}

} // namespace handscope
