#include "core/sim/simulator.hpp"
#include "tests/runtime/runtime.hpp"

namespace scripted {

namespace {

using namespace handscope;
namespace extension = xr::extension;

void create_tracker(Runtime& self, const XrHandTrackerCreateInfoEXT& info, XrHandTrackerEXT* handle) {
    refuse_if(self.setting("refuses_trackers", false) || !self.supports_hands(), XR_ERROR_FEATURE_UNSUPPORTED);
    Tracker tracker{info.hand == XR_HAND_LEFT_EXT ? Side::left : Side::right};
    if (const auto* sources =
            find_in_chain<XrHandTrackingDataSourceInfoEXT>(info.next, XR_TYPE_HAND_TRACKING_DATA_SOURCE_INFO_EXT)) {
        self.require(self.has(extension::data_source) && sources->requestedDataSourceCount > 0,
                     "requested data sources wrongly");
        tracker.sources.assign(sources->requestedDataSources,
                               sources->requestedDataSources + sources->requestedDataSourceCount);
    }
    self.trackers[*handle = self.create<XrHandTrackerEXT>()] = tracker;
}

/// The script's "hands" names one of the ways in which real runtimes behave.
Hand scripted_hand(const Runtime& self, Side side, XrTime time) {
    static const Simulator simulator{{.faults = false}};
    const auto kind = self.setting<std::string>("hands", "moving");
    // VDXR reads a controller's fingers only in xrSyncActions.
    const std::int64_t index =
        (self.setting("only_controllers", false) ? self.session->controllers_read_at : time) / 11'111'111;
    Hand hand = kind == "moving" || kind == "repeating"
                    ? simulator.frame(kind == "moving" ? index : index / 4 * 4).hands[side]
                    : still_hands(kind == "pinching" ? shapes::pinch(0.012F) : shapes::open()).hands[side];
    const bool lacks_focus =
        self.session->state != XR_SESSION_STATE_FOCUSED && !self.setting("active_without_focus", false);
    hand.active = kind != "inactive" && kind != "inactive_with_flags" && !lacks_focus;
    for (const Joint joint : all_joints) {
        const bool is_left_out =
            kind == "no_flags" || (kind == "no_palm" && (joint == Joint::palm || is_metacarpal(joint)));
        // The pose stays, stale, as runtimes leave it.
        hand.joints[joint].flags = is_left_out || (!hand.active && kind != "inactive_with_flags") ? Flags{}
                                   : kind == "estimated"                                          ? estimated
                                                                                                  : fully_tracked;
        hand.joints[joint].pose.position.x = kind == "nan" ? std::nanf("") : hand.joints[joint].pose.position.x;
    }
    return hand;
}

void answer_extensions(Runtime& self, const Tracker& tracker, const Hand& hand, XrHandJointLocationsEXT& out) {
    if (auto* source =
            find_in_chain<XrHandTrackingDataSourceStateEXT>(out.next, XR_TYPE_HAND_TRACKING_DATA_SOURCE_STATE_EXT)) {
        self.require(!tracker.sources.empty(), "chained the data source state to a tracker that requested none");
        source->dataSource = self.gives_controllers() ? XR_HAND_TRACKING_DATA_SOURCE_CONTROLLER_EXT
                                                      : XR_HAND_TRACKING_DATA_SOURCE_UNOBSTRUCTED_EXT;
        source->isActive = out.isActive =
            hand.active && std::ranges::contains(tracker.sources, source->dataSource) ? XR_TRUE : XR_FALSE;
    }
    if (auto* aim = find_in_chain<XrHandTrackingAimStateFB>(out.next, XR_TYPE_HAND_TRACKING_AIM_STATE_FB)) {
        self.require(self.has(extension::aim), "chained the aim state without the extension");
        aim->status = self.setting("aim_valid", true) ? XR_HAND_TRACKING_AIM_VALID_BIT_FB : 0;
        aim->pinchStrengthIndex = 0.25F;
    }
    if (auto* velocities = find_in_chain<XrHandJointVelocitiesEXT>(out.next, XR_TYPE_HAND_JOINT_VELOCITIES_EXT)) {
        self.require(velocities->jointCount == joint_count, "gave the wrong number of velocities");
        for (const Joint joint : all_joints) {
            const glm::vec3 linear = hand.joints[joint].linear_velocity;
            velocities->jointVelocities[std::to_underlying(joint)] = {hand.joints[joint].velocity_flags.bits & 1U,
                                                                      {linear.x, linear.y, linear.z}};
        }
    }
}

void locate(Runtime& self, const Tracker& tracker, const XrHandJointsLocateInfoEXT& info,
            XrHandJointLocationsEXT& out) {
    Session& session = *self.session;
    refuse_if(info.time <= 0 && self.setting("may_be_probed", false), XR_ERROR_TIME_INVALID);
    self.require(session.running && out.jointCount == joint_count && info.time > 0, "located joints wrongly");
    self.require(session.device == VK_NULL_HANDLE || info.time == session.display_time,
                 "did not locate at the predicted display time");
    const auto* range =
        find_in_chain<XrHandJointsMotionRangeInfoEXT>(info.next, XR_TYPE_HAND_JOINTS_MOTION_RANGE_INFO_EXT);
    self.require((range != nullptr) == self.has(extension::motion_range),
                 "did not chain the motion range on exactly the calls that may have it");
    if (range != nullptr && range->handJointsMotionRange == XR_HAND_JOINTS_MOTION_RANGE_CONFORMING_TO_CONTROLLER_EXT) {
        self.log("range conforming");
    }
    refuse_if(self.setting("session_lost", false), XR_ERROR_SESSION_LOST);
    refuse_if(self.setting("locate_fails", false), XR_ERROR_RUNTIME_FAILURE);
    session.has_located = true;
    const Hand hand = scripted_hand(self, tracker.side, info.time);
    out.isActive = hand.active ? XR_TRUE : XR_FALSE;
    for (const Joint joint : all_joints) {
        const JointSample& sample = hand.joints[joint];
        out.jointLocations[std::to_underlying(joint)] = {sample.flags.bits, to_xr(sample.pose),
                                                         sample.reported_radius.value_or(0)};
    }
    answer_extensions(self, tracker, hand, out);
}

void suggest_bindings(Runtime& self, const XrInteractionProfileSuggestedBinding& suggestion) {
    self.require(!self.session->has_actions, "suggested bindings too late");
    const std::string& profile = self.paths.at(suggestion.interactionProfile - 1);
    if (profile == "/interaction_profiles/ext/hand_interaction_ext") {
        self.require(self.has(extension::hand_interaction), "suggested bindings without their extension");
        refuse_if(self.setting("refuses_pinch_bindings", false), XR_ERROR_PATH_UNSUPPORTED);
        return;
    }
    refuse_if(profile != "/interaction_profiles/oculus/touch_controller", XR_ERROR_PATH_UNSUPPORTED);
    self.binds_controllers = suggestion.countSuggestedBindings > 0;
}

} // namespace

void add_hand_functions(Functions& functions) {
    PROVIDE(xrCreateHandTrackerEXT, extension::hand_tracking,
            [](Runtime& self, auto, auto info, auto handle) { create_tracker(self, *info, handle); });
    PROVIDE(xrDestroyHandTrackerEXT, extension::hand_tracking, [](Runtime& self, auto handle) {
        self.destroy(handle);
        self.trackers.erase(handle);
    });
    PROVIDE(xrLocateHandJointsEXT, extension::hand_tracking, [](Runtime& self, auto handle, auto info, auto out) {
        locate(self, self.trackers.at(handle), *info, *out);
    });

    PROVIDE(xrCreateActionSet, nullptr, [](Runtime& self, auto, auto, auto set) { *set = self.create<XrActionSet>(); });
    PROVIDE(xrDestroyActionSet, nullptr, [](Runtime& self, auto set) { self.destroy(set); });
    PROVIDE(xrCreateAction, nullptr, [](Runtime& self, auto, auto, auto action) { *action = self.create<XrAction>(); });
    PROVIDE(xrDestroyAction, nullptr, [](Runtime& self, auto action) { self.destroy(action); });
    PROVIDE(xrSuggestInteractionProfileBindings, nullptr,
            [](Runtime& self, auto, auto suggestion) { suggest_bindings(self, *suggestion); });
    PROVIDE(xrAttachSessionActionSets, nullptr, [](Runtime& self, auto, auto) {
        self.require(!std::exchange(self.session->has_actions, true), "attached actions twice");
    });
    PROVIDE(xrSyncActions, nullptr, [](Runtime& self, auto, auto) {
        self.require(self.session->has_synced = self.session->has_actions, "synced actions that are not attached");
        self.session->controllers_read_at = self.binds_controllers ? now() : 0;
        return self.session->state == XR_SESSION_STATE_FOCUSED ? XR_SUCCESS : XR_SESSION_NOT_FOCUSED;
    });
    PROVIDE(xrGetActionStateBoolean, nullptr, [](Runtime& self, auto, auto, auto state) {
        self.require(self.session->has_synced, "read an action before syncing");
        state->isActive = XR_TRUE;
        state->currentState = self.setting("pinch_ready", true) ? XR_TRUE : XR_FALSE;
    });
    PROVIDE(xrGetActionStateFloat, nullptr, [](Runtime&, auto, auto, auto state) {
        state->isActive = XR_TRUE;
        state->currentState = 0.75F;
    });
}

} // namespace scripted
