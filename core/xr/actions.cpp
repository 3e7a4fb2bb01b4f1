#include "core/xr/actions.hpp"

namespace handscope::xr {

namespace {

/// The controllers of OpenXR 1.0, each with its trigger.
constexpr auto controllers = std::to_array<std::pair<const char*, const char*>>({
    {"khr/simple_controller", "select/click"},
    {"oculus/touch_controller", "trigger/value"},
    {"valve/index_controller", "trigger/value"},
    {"htc/vive_controller", "trigger/value"},
    {"microsoft/motion_controller", "trigger/value"},
});

} // namespace

Actions::Actions(const Instance& instance, XrSession session)
    : session_{session}, hands_{{instance.path("/user/hand/left"), instance.path("/user/hand/right")}} {
    const XrActionSetCreateInfo set_info{XR_TYPE_ACTION_SET_CREATE_INFO, nullptr, "inspect", "Inspect"};
    check(xrCreateActionSet(instance.handle(), &set_info, set_.out()), "xrCreateActionSet");
    create(grip_, "grip", XR_ACTION_TYPE_POSE_INPUT);
    create(trigger_, "trigger", XR_ACTION_TYPE_FLOAT_INPUT);
    for (const auto& [profile, trigger] : controllers) {
        // A runtime may refuse a controller that it does not know.
        suggest(instance, profile, {{grip_.get(), "grip/pose"}, {trigger_.get(), trigger}});
    }
    if (instance.has(extension::hand_interaction)) {
        create(pinch_, "pinch", XR_ACTION_TYPE_FLOAT_INPUT);
        create(pinch_ready_, "pinch_ready", XR_ACTION_TYPE_BOOLEAN_INPUT);
        const XrResult result =
            suggest(instance, "ext/hand_interaction_ext",
                    {{pinch_.get(), "pinch_ext/value"}, {pinch_ready_.get(), "pinch_ext/ready_ext"}});
        has_pinch_ = XR_SUCCEEDED(result);
        pinch_failure_ = has_pinch_ ? "" : CallFailed{"xrSuggestInteractionProfileBindings", result}.what();
    }
    const XrSessionActionSetsAttachInfo attach{XR_TYPE_SESSION_ACTION_SETS_ATTACH_INFO, nullptr, 1, set_.out()};
    check(xrAttachSessionActionSets(session, &attach), "xrAttachSessionActionSets");
}

void Actions::create(Handle<XrAction>& action, const char* name, XrActionType type) const {
    XrActionCreateInfo info{.type = XR_TYPE_ACTION_CREATE_INFO,
                            .actionType = type,
                            .countSubactionPaths = 2,
                            .subactionPaths = hands_.values.data()};
    std::ranges::copy(std::string_view{name}, info.actionName);
    std::ranges::copy(std::string_view{name}, info.localizedActionName);
    check(xrCreateAction(set_.get(), &info, action.out()), "xrCreateAction");
}

XrResult Actions::suggest(const Instance& instance, const char* profile,
                          std::initializer_list<Binding> bindings) const {
    std::vector<XrActionSuggestedBinding> both_hands;
    for (const Side side : both_sides) {
        for (const auto& [action, input] : bindings) {
            both_hands.push_back(
                {action, instance.path(fmt::format("/user/hand/{}/input/{}", side_names[side], input))});
        }
    }
    const XrInteractionProfileSuggestedBinding suggestion{
        XR_TYPE_INTERACTION_PROFILE_SUGGESTED_BINDING, nullptr,
        instance.path(fmt::format("/interaction_profiles/{}", profile)), static_cast<std::uint32_t>(both_hands.size()),
        both_hands.data()};
    return xrSuggestInteractionProfileBindings(instance.handle(), &suggestion);
}

void Actions::sync() const {
    const XrActiveActionSet active{set_.get(), XR_NULL_PATH};
    const XrActionsSyncInfo sync{XR_TYPE_ACTIONS_SYNC_INFO, nullptr, 1, &active};
    check(xrSyncActions(session_, &sync), "xrSyncActions");
}

std::optional<float> Actions::pinch(Side side) const {
    if (!has_pinch_) {
        return std::nullopt;
    }
    const XrActionStateGetInfo ready_info{XR_TYPE_ACTION_STATE_GET_INFO, nullptr, pinch_ready_.get(), hands_[side]};
    const XrActionStateGetInfo value_info{XR_TYPE_ACTION_STATE_GET_INFO, nullptr, pinch_.get(), hands_[side]};
    XrActionStateBoolean ready{XR_TYPE_ACTION_STATE_BOOLEAN};
    XrActionStateFloat value{XR_TYPE_ACTION_STATE_FLOAT};
    check(xrGetActionStateBoolean(session_, &ready_info, &ready), "xrGetActionStateBoolean");
    check(xrGetActionStateFloat(session_, &value_info, &value), "xrGetActionStateFloat");
    const bool counts = ready.isActive != XR_FALSE && ready.currentState != XR_FALSE && value.isActive != XR_FALSE;
    return counts ? std::optional{value.currentState} : std::nullopt;
}

} // namespace handscope::xr
