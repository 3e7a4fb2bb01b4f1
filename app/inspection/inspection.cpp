#include "app/inspection/inspection.hpp"

#include "core/rig/engine_rules.hpp"

namespace handscope {

namespace {

/// The engine goes by names alone, so it also drives a hand that the bone map lacks.
std::shared_ptr<const Rig> rig_for(const std::shared_ptr<const LoadedModel>& loaded, Side side, RetargetMethod method) {
    if (loaded->rig.hands[side] || method != RetargetMethod::engine) {
        return {loaded, &loaded->rig};
    }
    BoneMaps named;
    named[side] = engine::find_bones(loaded->model(), engine::imported_names(loaded->model()), side);
    return std::make_shared<Rig>(make_rig(loaded->rig.model, named));
}

} // namespace

Inspection::Inspection(Settings settings, HandModels models)
    : settings_{std::move(settings)}, models_{std::move(models)} {
    restart({});
}

void Inspection::configure(const Settings& settings, const HandModels& models) {
    const bool has_new_mode = settings.tools.update != settings_.tools.update;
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
    for (const RetargetMethod method : enumerators<RetargetMethod>()) {
        Poser& poser = posers_[side][method] = {};
        if (const auto rig = rig_for(models_[side], side, method); rig->hands[side]) {
            poser = {{rig, &*rig->hands[side]}, make_retargeter(*rig, side, method, settings_.tools.update)};
            poser.retargeter->update(frame_.hands[side]);
        }
    }
}

void Inspection::add(const Frame& frame) {
    frame_before_ = frame_;
    frame_ = frame;
    for (const Side side : both_sides) {
        if (detectors_[side].update(frame).event != PinchEvent::none) {
            pinch_events_[side] = frame.time;
        }
        for (const auto& [fit, retargeter] : posers_[side]) {
            if (retargeter) {
                retargeter->update(frame.hands[side]);
            }
        }
    }
}

void Inspection::restart(const Moment& moment) {
    frame_ = {};
    for (const Side side : both_sides) {
        detectors_[side] = PinchDetector{side, settings_.pinch[side]};
        rebuild(side);
    }
    for (const Frame& frame : moment.frames) {
        add(frame);
    }
    detectors_ = moment.detectors.value_or(detectors_);
    pinch_events_ = {};
    frame_before_ = moment.frame_before.value_or(Frame{});
}

std::optional<glm::vec4> Inspection::value(const JointQuantity& what) const {
    const Location& before = frame_before_.hands[what.side].joints[what.joint];
    return shown_value(frame_, what, {frame_before_.time, before});
}

} // namespace handscope
