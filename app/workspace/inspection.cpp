#include "app/workspace/inspection.hpp"

namespace handscope {

Inspection::Inspection(Settings settings, HandModels models)
    : settings_{std::move(settings)}, models_{std::move(models)},
      detectors_{{PinchDetector{Side::left, settings_.pinch}, PinchDetector{Side::right, settings_.pinch}}} {
    for (const Side side : both_sides) {
        rebuild(side);
    }
}

void Inspection::configure(const Settings& settings, const HandModels& models) {
    const bool has_new_mode = settings.update != settings_.update;
    settings_ = settings;
    for (const Side side : both_sides) {
        detectors_[side].configure(settings.pinch);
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

HandState state_of(const Hand& hand) {
    const auto is_valid = [](const JointSample& joint) { return joint.valid_pose().has_value(); };
    if (!hand.active) {
        return HandState::inactive;
    }
    if (!std::ranges::all_of(hand.joints, is_valid)) {
        return std::ranges::none_of(hand.joints, is_valid) ? HandState::no_valid_joints : HandState::partly_valid;
    }
    const auto is_tracked = [](const JointSample& joint) { return joint.flags == fully_tracked; };
    return std::ranges::all_of(hand.joints, is_tracked) ? HandState::tracked : HandState::partly_estimated;
}

} // namespace handscope
