#include "app/layer/replay.hpp"

namespace handscope::layer {

namespace {

XrResult XRAPI_CALL poll_event(XrInstance handle, XrEventDataBuffer* event) {
    const Instance* instance = state().instances.find(handle);
    if (instance == nullptr) {
        return XR_ERROR_HANDLE_INVALID;
    }
    const XrResult result = instance->next.xrPollEvent(handle, event);
    if (result == XR_SUCCESS && event->type == XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED) {
        const XrSessionState entered = reinterpret_cast<const XrEventDataSessionStateChanged*>(event)->state;
        instance->facts->session_state = entered;
        instance->facts->was_focused |= entered == XR_SESSION_STATE_FOCUSED ? 1 : 0;
    }
    return result;
}

XrResult XRAPI_CALL get_system_properties(XrInstance handle, XrSystemId system, XrSystemProperties* properties) {
    const Instance* instance = state().instances.find(handle);
    if (instance == nullptr) {
        return XR_ERROR_HANDLE_INVALID;
    }
    auto* before = reinterpret_cast<XrBaseOutStructure*>(instance->replays_hands() ? properties : nullptr);
    while (before != nullptr &&
           (before->next == nullptr || before->next->type != XR_TYPE_SYSTEM_HAND_TRACKING_PROPERTIES_EXT)) {
        before = before->next;
    }
    if (before == nullptr) {
        return instance->next.xrGetSystemProperties(handle, system, properties);
    }
    // The runtime may not know this struct, so it is out of the chain for the call.
    XrBaseOutStructure* hands = std::exchange(before->next, before->next->next);
    const XrResult result = instance->next.xrGetSystemProperties(handle, system, properties);
    before->next = hands;
    reinterpret_cast<XrSystemHandTrackingPropertiesEXT*>(hands)->supportsHandTracking = XR_TRUE;
    return result;
}

void note_system(const Instance& instance, XrSystemId system) {
    Facts& facts = *instance.facts;
    const bool may_ask = facts.enabled_hands != 0 && !instance.is_replaying;
    XrSystemHandTrackingPropertiesEXT hands{XR_TYPE_SYSTEM_HAND_TRACKING_PROPERTIES_EXT};
    XrSystemProperties properties{XR_TYPE_SYSTEM_PROPERTIES, may_ask ? &hands : nullptr};
    if (XR_SUCCEEDED(instance.next.xrGetSystemProperties(instance.handle, system, &properties))) {
        copy_name(properties.systemName, facts.system);
        facts.supports_hands = !may_ask                                 ? Known::unknown
                               : hands.supportsHandTracking != XR_FALSE ? Known::yes
                                                                        : Known::no;
    }
    facts.has_system = 1;
}

XrResult XRAPI_CALL get_system(XrInstance handle, const XrSystemGetInfo* info, XrSystemId* system) {
    const Instance* instance = state().instances.find(handle);
    if (instance == nullptr) {
        return XR_ERROR_HANDLE_INVALID;
    }
    const XrResult result = instance->next.xrGetSystem(handle, info, system);
    if (XR_SUCCEEDED(result) && instance->facts->has_system == 0) {
        note_system(*instance, *system);
    }
    return instance->count(Call::get_system, result);
}

XrResult XRAPI_CALL create_session(XrInstance parent, const XrSessionCreateInfo* info, XrSession* handle) {
    Instance* instance = state().instances.find(parent);
    if (instance == nullptr) {
        return XR_ERROR_HANDLE_INVALID;
    }
    const XrResult result = instance->next.xrCreateSession(parent, info, handle);
    if (XR_SUCCEEDED(result)) {
        state().sessions.add([&](Session& session) {
            session.instance = instance;
            if (instance->replays_hands()) {
                create_anchors(session, *handle);
            }
            return *handle;
        });
        instance->facts->session_state = XR_SESSION_STATE_IDLE;
    }
    return instance->count(Call::create_session, result);
}

/// Runs `call` with the instance, and with the session or null.
template <class Action>
XrResult in_session(XrSession handle, Action call) {
    const Session* session = state().sessions.find(handle);
    const Instance* instance = state().instance_of(session);
    return instance != nullptr ? call(*instance, session) : XR_ERROR_HANDLE_INVALID;
}

XrResult XRAPI_CALL destroy_session(XrSession handle) {
    return in_session(handle, [&](const Instance& instance, const Session* session) {
        if (session != nullptr) {

            destroy_anchors(*session);
            state().trackers.remove_children(session);
            state().spaces.remove_children(session);
            state().sessions.remove(handle);
            instance.facts->session_state = XR_SESSION_STATE_UNKNOWN;
            instance.facts->is_running = 0;
        }
        return instance.next.xrDestroySession(handle);
    });
}

XrResult XRAPI_CALL begin_session(XrSession handle, const XrSessionBeginInfo* info) {
    return in_session(handle, [&](const Instance& instance, const Session*) {
        const XrResult result = instance.next.xrBeginSession(handle, info);
        instance.facts->is_running |= XR_SUCCEEDED(result) ? 1 : 0;
        return instance.count(Call::begin_session, result);
    });
}

XrResult XRAPI_CALL end_session(XrSession handle) {
    return in_session(handle, [&](const Instance& instance, const Session*) {
        const XrResult result = instance.next.xrEndSession(handle);
        instance.facts->is_running &= XR_SUCCEEDED(result) ? 0 : 1;
        return result;
    });
}

XrResult XRAPI_CALL create_reference_space(XrSession parent, const XrReferenceSpaceCreateInfo* info, XrSpace* handle) {
    return in_session(parent, [&](const Instance& instance, const Session* session) {
        const XrResult result = instance.next.xrCreateReferenceSpace(parent, info, handle);
        if (XR_SUCCEEDED(result) && session != nullptr) {
            state().spaces.add([&](ReferenceSpace& space) {
                space = {session, {info->referenceSpaceType, info->poseInReferenceSpace}};
                return *handle;
            });
        }
        return result;
    });
}

XrResult XRAPI_CALL destroy_space(XrSpace handle) {
    const ReferenceSpace* space = state().spaces.find(handle);
    const Instance* instance = state().instance_of(space != nullptr ? space->session : nullptr);
    state().spaces.remove(handle);
    return instance != nullptr ? instance->next.xrDestroySpace(handle) : XR_ERROR_HANDLE_INVALID;
}

/// The head is taken from the game's own call, since another call of ours would slow the game.
XrResult XRAPI_CALL locate_views(XrSession handle, const XrViewLocateInfo* info, XrViewState* view_state,
                                 std::uint32_t capacity, std::uint32_t* count, XrView* views) {
    return in_session(handle, [&](const Instance& instance, const Session*) {
        const XrResult result = instance.next.xrLocateViews(handle, info, view_state, capacity, count, views);
        if (XR_SUCCEEDED(result) && capacity > 0 && *count > 0 && instance.facts->tallies[Call::locate].calls > 0) {
            const Pose left = xr::from_xr(views[0].pose);
            const Pose right = xr::from_xr(views[*count > 1 ? 1 : 0].pose);
            const Pose head{(left.position + right.position) / 2.0F,
                            glm::slerp(left.orientation, right.orientation, 0.5F)};
            instance.publish(Subject::head, info->displayTime, state().describe(info->space),
                             [&](HandData& data) { data.joints[0] = {view_state->viewStateFlags, to_xr(head)}; });
        }
        return result;
    });
}

} // namespace

PFN_xrVoidFunction session_hook(std::string_view name) {
    return find_hook(
        name,
        {HANDSCOPE_HOOK(xrPollEvent, poll_event), HANDSCOPE_HOOK(xrGetSystem, get_system),
         HANDSCOPE_HOOK(xrGetSystemProperties, get_system_properties), HANDSCOPE_HOOK(xrCreateSession, create_session),
         HANDSCOPE_HOOK(xrDestroySession, destroy_session), HANDSCOPE_HOOK(xrBeginSession, begin_session),
         HANDSCOPE_HOOK(xrEndSession, end_session), HANDSCOPE_HOOK(xrCreateReferenceSpace, create_reference_space),
         HANDSCOPE_HOOK(xrDestroySpace, destroy_space), HANDSCOPE_HOOK(xrLocateViews, locate_views)});
}

} // namespace handscope::layer
