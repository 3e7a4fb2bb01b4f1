#pragma once

#include "core/xr/instance.hpp"

namespace handscope::xr {

/// Our action set. It binds the controllers although we read none of their input, because VDXR moves the fingers of
/// hands that it makes from controllers only while actions are synced.
class Actions {
public:
    Actions(const Instance& instance, XrSession session);

    /// Call it each frame, before locating hands.
    void sync() const;
    /// The runtime's own pinch value, from XR_EXT_hand_interaction. Empty while it is unbound or not ready.
    std::optional<float> pinch(Side side) const;
    /// Why the runtime that offers that value has refused it. Otherwise empty.
    const std::string& pinch_failure() const { return pinch_failure_; }

private:
    using Binding = std::pair<XrAction, const char*>;

    void create(Handle<XrAction>& action, const char* name, XrActionType type) const;
    /// For both hands.
    XrResult suggest(const Instance& instance, const char* profile, std::initializer_list<Binding> bindings) const;

    XrSession session_;
    PerSide<XrPath> hands_;
    Handle<XrActionSet> set_{xrDestroyActionSet};
    Handle<XrAction> grip_{xrDestroyAction};
    Handle<XrAction> trigger_{xrDestroyAction};
    Handle<XrAction> pinch_{xrDestroyAction};
    Handle<XrAction> pinch_ready_{xrDestroyAction};
    bool has_pinch_ = false;
    std::string pinch_failure_;
};

} // namespace handscope::xr
