#include "app/layer/replay.hpp"

namespace handscope::layer {

namespace {

/// In a replay the runtime still gets a tracker where it can make one, for its other extensions to use.
XrResult create_for_replay(XrSession parent, const XrHandTrackerCreateInfoEXT& info, Tracker& tracker,
                           XrHandTrackerEXT* handle) {
    if (info.type != XR_TYPE_HAND_TRACKER_CREATE_INFO_EXT ||
        (info.hand != XR_HAND_LEFT_EXT && info.hand != XR_HAND_RIGHT_EXT)) {
        return XR_ERROR_VALIDATION_FAILURE;
    }
    if (const auto* wanted =
            find_in_chain<XrHandTrackingDataSourceInfoEXT>(info.next, XR_TYPE_HAND_TRACKING_DATA_SOURCE_INFO_EXT);
        wanted != nullptr && wanted->requestedDataSources != nullptr && wanted->requestedDataSourceCount > 0) {
        const std::span sources{wanted->requestedDataSources, wanted->requestedDataSourceCount};
        tracker.takes_optical = std::ranges::contains(sources, XR_HAND_TRACKING_DATA_SOURCE_UNOBSTRUCTED_EXT);
        tracker.takes_controller = std::ranges::contains(sources, XR_HAND_TRACKING_DATA_SOURCE_CONTROLLER_EXT);
    }
    tracker.has_more_joints = info.handJointSet != XR_HAND_JOINT_SET_DEFAULT_EXT;
    const XrHandTrackerCreateInfoEXT plain{info.type, nullptr, info.hand, info.handJointSet};
    const auto create = tracker.session->instance->next.xrCreateHandTrackerEXT;
    tracker.is_stand_in = create == nullptr || XR_FAILED(create(parent, &plain, handle));
    if (tracker.is_stand_in) {
        *handle = std::bit_cast<XrHandTrackerEXT>(std::uint64_t{reinterpret_cast<std::uintptr_t>(&tracker)});
    }
    return XR_SUCCESS;
}

XrResult XRAPI_CALL create_tracker(XrSession parent, const XrHandTrackerCreateInfoEXT* info, XrHandTrackerEXT* handle) {
    const Session* session = state().sessions.find(parent);
    const Instance* instance = state().instance_of(session);
    if (instance == nullptr) {
        return XR_ERROR_HANDLE_INVALID;
    }
    XrResult result = XR_SUCCESS;
    state().trackers.add([&](Tracker& tracker) {
        tracker.session = session;
        result = !instance->is_replaying                ? instance->next.xrCreateHandTrackerEXT(parent, info, handle)
                 : session == nullptr                   ? XR_ERROR_HANDLE_INVALID
                 : info == nullptr || handle == nullptr ? XR_ERROR_VALIDATION_FAILURE
                                                        : create_for_replay(parent, *info, tracker, handle);
        if (XR_FAILED(result) || session == nullptr || info == nullptr || handle == nullptr) {
            return XrHandTrackerEXT{};
        }
        tracker.side = info->hand == XR_HAND_LEFT_EXT ? Side::left : Side::right;
        instance->facts->had_tracker[tracker.side] = 1;
        return *handle;
    });
    return instance->count(Call::create_tracker, result);
}

/// Runs `call` with the instance, and with the tracker or null.
template <class Action>
XrResult with_tracker(XrHandTrackerEXT handle, Action call) {
    const Tracker* tracker = state().trackers.find(handle);
    const Instance* instance = state().instance_of(tracker != nullptr ? tracker->session : nullptr);
    return instance != nullptr ? call(*instance, tracker) : XR_ERROR_HANDLE_INVALID;
}

XrResult XRAPI_CALL destroy_tracker(XrHandTrackerEXT handle) {
    return with_tracker(handle, [&](const Instance& instance, const Tracker* tracker) {
        if (tracker == nullptr && instance.is_replaying) {
            return XR_ERROR_HANDLE_INVALID;
        }
        const bool is_stand_in = tracker != nullptr && tracker->is_stand_in;
        state().trackers.remove(handle);
        return is_stand_in ? XR_SUCCESS : instance.next.xrDestroyHandTrackerEXT(handle);
    });
}

/// Only what the game asked for: adding to its chain would change the call that we are watching.
void copy_answer(const XrHandJointLocationsEXT& answer, HandData& hand) {
    hand.is_active = answer.isActive;
    std::copy_n(answer.jointLocations, joint_count, hand.joints.begin());

    const auto* moving = find_in_chain<XrHandJointVelocitiesEXT>(answer.next, XR_TYPE_HAND_JOINT_VELOCITIES_EXT);
    hand.has_velocities = XR_FALSE;
    if (moving != nullptr && moving->jointCount >= joint_count && moving->jointVelocities != nullptr) {
        hand.has_velocities = XR_TRUE;
        std::copy_n(moving->jointVelocities, joint_count, hand.velocities.begin());
    }
    const auto* source =
        find_in_chain<XrHandTrackingDataSourceStateEXT>(answer.next, XR_TYPE_HAND_TRACKING_DATA_SOURCE_STATE_EXT);
    hand.source = source != nullptr && source->isActive != XR_FALSE ? source->dataSource : 0;

    const auto* aim = find_in_chain<XrHandTrackingAimStateFB>(answer.next, XR_TYPE_HAND_TRACKING_AIM_STATE_FB);
    const bool has_aim = aim != nullptr && (aim->status & XR_HAND_TRACKING_AIM_VALID_BIT_FB) != 0;
    hand.has_aim_pinch = has_aim ? XR_TRUE : XR_FALSE;
    hand.aim_pinch = has_aim ? aim->pinchStrengthIndex : 0;
}

XrResult XRAPI_CALL locate(XrHandTrackerEXT handle, const XrHandJointsLocateInfoEXT* info,
                           XrHandJointLocationsEXT* answer) {
    return with_tracker(handle, [&](const Instance& instance, const Tracker* tracker) {
        const XrResult result = !instance.is_replaying ? instance.next.xrLocateHandJointsEXT(handle, info, answer)
                                : tracker != nullptr   ? replay_hand(*tracker, info, answer)
                                                       : XR_ERROR_HANDLE_INVALID;
        if (tracker != nullptr && info != nullptr && info->time > 0) {
            const Subject subject = tracker->side == Side::left ? Subject::left : Subject::right;
            instance.publish(subject, info->time, state().describe(info->baseSpace), [&](HandData& hand) {
                if (XR_SUCCEEDED(result) && has_room_for_a_hand(answer)) {
                    copy_answer(*answer, hand);
                } else {
                    hand = {};
                }
            });
        }
        return instance.count(Call::locate, result);
    });
}

template <auto Function, class... Arguments>
XrResult XRAPI_CALL unless_stand_in(XrHandTrackerEXT handle, Arguments... arguments) {
    return with_tracker(handle, [&](const Instance& instance, const Tracker* tracker) {
        return tracker != nullptr && tracker->is_stand_in ? XR_ERROR_FEATURE_UNSUPPORTED
                                                          : (instance.next.*Function)(handle, arguments...);
    });
}

} // namespace

PFN_xrVoidFunction hand_hook(std::string_view name) {
    return find_hook(name, {HANDSCOPE_HOOK(xrCreateHandTrackerEXT, create_tracker),
                            HANDSCOPE_HOOK(xrDestroyHandTrackerEXT, destroy_tracker),
                            HANDSCOPE_HOOK(xrLocateHandJointsEXT, locate)});
}

PFN_xrVoidFunction mesh_hook(std::string_view name) {
    return find_hook(name,
                     {HANDSCOPE_HOOK(xrGetHandMeshFB, unless_stand_in<&Next::xrGetHandMeshFB>),
                      HANDSCOPE_HOOK(xrCreateHandMeshSpaceMSFT, unless_stand_in<&Next::xrCreateHandMeshSpaceMSFT>),
                      HANDSCOPE_HOOK(xrUpdateHandMeshMSFT, unless_stand_in<&Next::xrUpdateHandMeshMSFT>)});
}

} // namespace handscope::layer
