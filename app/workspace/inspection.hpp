#pragma once

#include "app/workspace/loaded_model.hpp"
#include "app/workspace/settings.hpp"
#include "core/pinch/detector.hpp"

namespace handscope {

/// The analyses that run over a stream of frames. The window and the headset each have one.
class Inspection {
public:
    Inspection(Settings settings, HandModels models);

    /// Rebuilds only the retargeters whose model or mode changed, which clears their cached poses.
    void configure(const Settings& settings, const HandModels& models);
    void add(const Frame& frame);
    /// Forgets the past, and takes these frames for it. The detectors, if given, have seen the last of them.
    void restart(std::span<const Frame> frames, const std::optional<PerSide<PinchDetector>>& detectors);

    const Settings& settings() const { return settings_; }
    const HandModels& models() const { return models_; }
    const Frame& frame() const { return frame_; }
    const PinchState& pinch(Side side) const { return detectors_[side].state(); }
    /// When the hand last pressed or released.
    std::optional<Time> last_pinch_event(Side side) const { return pinch_events_[side]; }
    /// Null if the side's model has no such hand.
    const Retargeter* retargeter(Side side, RetargetMethod method) const { return retargeters_[side][method].get(); }

private:
    void rebuild(Side side);

    Settings settings_;
    HandModels models_;
    Frame frame_;
    PerSide<PinchDetector> detectors_;
    PerSide<std::optional<Time>> pinch_events_;
    PerSide<EnumArray<RetargetMethod, std::unique_ptr<Retargeter>, 2>> retargeters_;
};

} // namespace handscope
