#include "app/layer/replay.hpp"

namespace handscope::layer {

namespace {

constexpr std::array<std::int32_t, 4> anchor_types{XR_REFERENCE_SPACE_TYPE_VIEW, XR_REFERENCE_SPACE_TYPE_LOCAL,
                                                   XR_REFERENCE_SPACE_TYPE_STAGE, local_floor};
/// Where the floor is taken to be, on a runtime that knows none.
constexpr Pose floor_in_local{{0, -1.6F, 0}};
constexpr XrSpaceLocationFlags valid = XR_SPACE_LOCATION_POSITION_VALID_BIT | XR_SPACE_LOCATION_ORIENTATION_VALID_BIT;

/// Restates a hand from a space that stands at `origin` and moves by `motion`.
void move_hand(HandData& hand, const Pose& origin, const XrSpaceVelocity& motion) {
    constexpr XrSpaceVelocityFlags both = XR_SPACE_VELOCITY_LINEAR_VALID_BIT | XR_SPACE_VELOCITY_ANGULAR_VALID_BIT;
    const glm::vec3 drift = xr::from_xr(motion.linearVelocity);
    const glm::vec3 spin = xr::from_xr(motion.angularVelocity);
    for (std::size_t joint = 0; joint < joint_count; ++joint) {
        const Pose pose = xr::from_xr(hand.joints[joint].pose);
        hand.joints[joint].pose = to_xr(origin * pose);
        XrHandJointVelocityEXT& velocity = hand.velocities[joint];
        velocity =
            (motion.velocityFlags & both) != both
                ? XrHandJointVelocityEXT{}
                : XrHandJointVelocityEXT{velocity.velocityFlags,
                                         to_xr(origin.orientation * xr::from_xr(velocity.linearVelocity) + drift +
                                               glm::cross(spin, origin.orientation * pose.position)),
                                         to_xr(origin.orientation * xr::from_xr(velocity.angularVelocity) + spin)};
    }
}

/// From the recording's space into the game's.
XrResult place(HandData& hand, const SpaceInfo& recorded, const Session& session,
               const XrHandJointsLocateInfoEXT& info) {
    const SpaceInfo base = state().describe(info.baseSpace);
    const auto anchor = std::ranges::find(anchor_types, recorded.type);
    if (anchor == anchor_types.end() || base == recorded) {
        return XR_SUCCESS;
    }
    XrSpaceVelocity motion{XR_TYPE_SPACE_VELOCITY};
    XrSpaceLocation location{XR_TYPE_SPACE_LOCATION, &motion};
    const XrResult result = session.instance->next.xrLocateSpace(session.anchors[anchor - anchor_types.begin()],
                                                                 info.baseSpace, info.time, &location);
    if (XR_FAILED(result) || (location.locationFlags & valid) != valid) {
        for (std::size_t joint = 0; joint < joint_count; ++joint) {
            hand.joints[joint].locationFlags = hand.velocities[joint].velocityFlags = 0;
        }
        hand.is_active = XR_FALSE;
        return result;
    }
    // Runtimes need not give the velocity between two spaces that are both fixed to the room.
    const bool is_still = base.type != 0 && (base.type == XR_REFERENCE_SPACE_TYPE_VIEW) ==
                                                (recorded.type == XR_REFERENCE_SPACE_TYPE_VIEW);
    const XrSpaceVelocity rest{.velocityFlags = both_velocities.bits};
    if (recorded.has_offset()) {
        move_hand(hand, xr::from_xr(recorded.offset), rest);
    }
    move_hand(hand, xr::from_xr(location.pose), is_still ? rest : motion);
    return result;
}

/// False where the game is to get no hand.
bool read_tape(const Tracker& tracker, XrTime time, HandData& hand, SpaceInfo& space) {
    Channel* channel = tracker.session->instance->channel;
    if (channel == nullptr) {
        return false;
    }
    if (!channel->tape.read(channel->clock.tick(tracker.side, time), tracker.side, hand, space)) {
        ++channel->missed_cues;
        return false;
    }
    return hand.source == XR_HAND_TRACKING_DATA_SOURCE_UNOBSTRUCTED_EXT
               ? tracker.takes_optical
               : hand.source != XR_HAND_TRACKING_DATA_SOURCE_CONTROLLER_EXT || tracker.takes_controller;
}

template <class Joint>
void fill(Joint* out, std::uint32_t count, const std::array<Joint, joint_count>& joints) {
    std::fill(std::ranges::copy(joints, out).out, out + count, Joint{});
}

void answer_extensions(const Tracker& tracker, const HandData& hand, void* chain) {
    if (auto* source =
            find_in_chain<XrHandTrackingDataSourceStateEXT>(chain, XR_TYPE_HAND_TRACKING_DATA_SOURCE_STATE_EXT)) {
        source->isActive = hand.is_active;
        source->dataSource = hand.source == XR_HAND_TRACKING_DATA_SOURCE_CONTROLLER_EXT || !tracker.takes_optical
                                 ? XR_HAND_TRACKING_DATA_SOURCE_CONTROLLER_EXT
                                 : XR_HAND_TRACKING_DATA_SOURCE_UNOBSTRUCTED_EXT;
    }
    // A recording has no aim pose.
    if (auto* aim = find_in_chain<XrHandTrackingAimStateFB>(chain, XR_TYPE_HAND_TRACKING_AIM_STATE_FB)) {
        *aim = {.type = aim->type, .next = aim->next, .aimPose = to_xr(Pose{})};
    }
}

} // namespace

void create_anchors(Session& session, XrSession handle) {
    const Next& next = session.instance->next;
    std::uint32_t count = 0;
    next.xrEnumerateReferenceSpaces(handle, 0, &count, nullptr);
    std::vector<XrReferenceSpaceType> offered(count, XR_REFERENCE_SPACE_TYPE_VIEW);
    next.xrEnumerateReferenceSpaces(handle, count, &count, offered.data());
    for (std::size_t at = 0; at < anchor_types.size(); ++at) {
        const auto type = static_cast<XrReferenceSpaceType>(anchor_types[at]);
        const bool lacks_floor = type > XR_REFERENCE_SPACE_TYPE_LOCAL && !std::ranges::contains(offered, type);
        const XrReferenceSpaceCreateInfo info{XR_TYPE_REFERENCE_SPACE_CREATE_INFO, nullptr,
                                              lacks_floor ? XR_REFERENCE_SPACE_TYPE_LOCAL : type,
                                              to_xr(lacks_floor ? floor_in_local : Pose{})};
        if (XR_FAILED(next.xrCreateReferenceSpace(handle, &info, &session.anchors[at]))) {
            session.anchors[at] = {};
        }
    }
}

void destroy_anchors(const Session& session) {
    for (XrSpace anchor : session.anchors) {
        if (anchor != XrSpace{}) {
            session.instance->next.xrDestroySpace(anchor);
        }
    }
}

XrResult replay_hand(const Tracker& tracker, const XrHandJointsLocateInfoEXT* info, XrHandJointLocationsEXT* answer) {
    if (info == nullptr || info->type != XR_TYPE_HAND_JOINTS_LOCATE_INFO_EXT || !has_room_for_a_hand(answer) ||
        answer->type != XR_TYPE_HAND_JOINT_LOCATIONS_EXT ||
        (answer->jointCount != joint_count && !tracker.has_more_joints)) {
        return XR_ERROR_VALIDATION_FAILURE;
    }
    auto* moving = find_in_chain<XrHandJointVelocitiesEXT>(answer->next, XR_TYPE_HAND_JOINT_VELOCITIES_EXT);
    if (moving != nullptr && (moving->jointCount != answer->jointCount || moving->jointVelocities == nullptr)) {
        return XR_ERROR_VALIDATION_FAILURE;
    }
    if (info->time <= 0 || info->baseSpace == XrSpace{}) {
        return info->time <= 0 ? XR_ERROR_TIME_INVALID : XR_ERROR_HANDLE_INVALID;
    }

    HandData hand;
    SpaceInfo space{};
    if (!read_tape(tracker, info->time, hand, space)) {
        hand = {};
    }
    const XrResult result = place(hand, space, *tracker.session, *info);
    if (XR_SUCCEEDED(result)) {
        answer->isActive = hand.is_active;
        fill(answer->jointLocations, answer->jointCount, hand.joints);
        if (moving != nullptr) {
            fill(moving->jointVelocities, moving->jointCount, hand.velocities);
        }
        answer_extensions(tracker, hand, answer->next);
    }
    return result;
}

} // namespace handscope::layer
