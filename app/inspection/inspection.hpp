#pragma once

#include "app/inspection/loaded_model.hpp"
#include "app/inspection/settings.hpp"
#include "core/playback/playhead.hpp"

namespace handscope {

/// Pinch detection and posing over the frames that are shown. The window, the headset and `pose` each have one.
class Inspection final : public Viewer {
public:
    Inspection(Settings settings, HandModels models);

    /// Rebuilds only the retargeters whose model or mode changed, which clears their cached poses.
    void configure(const Settings& settings, const HandModels& models);
    void add(const Frame& frame) override;
    void restart(const Moment& moment) override;

    const Settings& settings() const { return settings_; }
    const HandModels& models() const { return models_; }
    const Frame& frame() const { return frame_; }
    /// Of the frame that is shown, with velocities derived where it has none.
    std::optional<glm::vec4> value(const JointQuantity& what) const;
    const PinchState& pinch(Side side) const { return detectors_[side].state(); }
    /// When the hand last pressed or released.
    std::optional<Time> last_pinch_event(Side side) const { return pinch_events_[side]; }
    /// Null if the side's model has no such hand.
    const Retargeter* retargeter(Side side, RetargetMethod method) const {
        return posers_[side][method].retargeter.get();
    }
    /// The hand that this retargeter poses, if there is one.
    const HandFit& fit(Side side, RetargetMethod method) const { return *posers_[side][method].fit; }

private:
    struct Poser {
        /// It points into the model, or to a fit of its own.
        std::shared_ptr<const HandFit> fit;
        std::unique_ptr<Retargeter> retargeter;
    };

    void rebuild(Side side);

    Settings settings_;
    HandModels models_;
    Frame frame_;
    Frame frame_before_;
    PerSide<PinchDetector> detectors_;
    PerSide<std::optional<Time>> pinch_events_;
    PerSide<EnumArray<RetargetMethod, Poser>> posers_;
};

} // namespace handscope
