#include "core/xr/pinch_actions.hpp"

namespace handscope::xr {

PinchActions::PinchActions(const Instance& instance, XrSession session)
    : session_{session}, hands_{{instance.path("/user/hand/left"), instance.path("/user/hand/right")}} {
    const XrActionSetCreateInfo set_info{XR_TYPE_ACTION_SET_CREATE_INFO, nullptr, "inspect", "Inspect"};
    check(xrCreateActionSet(instance.handle(), &set_info, set_.out()), "xrCreateActionSet");
    const XrActionCreateInfo value_info{XR_TYPE_ACTION_CREATE_INFO, nullptr, "pinch", XR_ACTION_TYPE_FLOAT_INPUT, 2,
                                        hands_.values.data(),       "Pinch"};
    const XrActionCreateInfo ready_info{
        XR_TYPE_ACTION_CREATE_INFO, nullptr,      "pinch_ready", XR_ACTION_TYPE_BOOLEAN_INPUT, 2,
        hands_.values.data(),       "Pinch ready"};
    check(xrCreateAction(set_.get(), &value_info, value_.out()), "xrCreateAction");
    check(xrCreateAction(set_.get(), &ready_info, ready_.out()), "xrCreateAction");

    std::vector<XrActionSuggestedBinding> bindings;
    for (const Side side : both_sides) {
        const std::string pinch = fmt::format("/user/hand/{}/input/pinch_ext/", side_names[side]);
        bindings.push_back({value_.get(), instance.path(pinch + "value")});
        bindings.push_back({ready_.get(), instance.path(pinch + "ready_ext")});
    }
    const XrInteractionProfileSuggestedBinding suggestion{
        XR_TYPE_INTERACTION_PROFILE_SUGGESTED_BINDING, nullptr,
        instance.path("/interaction_profiles/ext/hand_interaction_ext"), static_cast<std::uint32_t>(bindings.size()),
        bindings.data()};
    check(xrSuggestInteractionProfileBindings(instance.handle(), &suggestion), "xrSuggestInteractionProfileBindings");
    const XrSessionActionSetsAttachInfo attach{XR_TYPE_SESSION_ACTION_SETS_ATTACH_INFO, nullptr, 1, set_.out()};
    check(xrAttachSessionActionSets(session, &attach), "xrAttachSessionActionSets");
}

PerSide<std::optional<float>> PinchActions::read() const {
    const XrActiveActionSet active{set_.get(), XR_NULL_PATH};
    const XrActionsSyncInfo sync{XR_TYPE_ACTIONS_SYNC_INFO, nullptr, 1, &active};
    check(xrSyncActions(session_, &sync), "xrSyncActions");
    PerSide<std::optional<float>> values;
    for (const Side side : both_sides) {
        const XrActionStateGetInfo ready_info{XR_TYPE_ACTION_STATE_GET_INFO, nullptr, ready_.get(), hands_[side]};
        const XrActionStateGetInfo value_info{XR_TYPE_ACTION_STATE_GET_INFO, nullptr, value_.get(), hands_[side]};
        XrActionStateBoolean ready{XR_TYPE_ACTION_STATE_BOOLEAN};
        XrActionStateFloat value{XR_TYPE_ACTION_STATE_FLOAT};
        check(xrGetActionStateBoolean(session_, &ready_info, &ready), "xrGetActionStateBoolean");
        check(xrGetActionStateFloat(session_, &value_info, &value), "xrGetActionStateFloat");
        if (ready.isActive != XR_FALSE && ready.currentState != XR_FALSE && value.isActive != XR_FALSE) {
            values[side] = value.currentState;
        }
    }
    return values;
}

} // namespace handscope::xr
