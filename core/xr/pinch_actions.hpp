#pragma once

#include "core/xr/instance.hpp"

namespace handscope::xr {

/// The runtime's own pinch value, from XR_EXT_hand_interaction.
class PinchActions {
public:
    PinchActions(const Instance& instance, XrSession session);

    /// Empty for a hand whose value is unbound or not ready.
    PerSide<std::optional<float>> read() const;

private:
    XrSession session_;
    PerSide<XrPath> hands_;
    Handle<XrActionSet> set_{xrDestroyActionSet};
    Handle<XrAction> value_{xrDestroyAction};
    Handle<XrAction> ready_{xrDestroyAction};
};

} // namespace handscope::xr
