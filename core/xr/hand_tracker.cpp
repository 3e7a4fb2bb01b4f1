#include "core/xr/hand_tracker.hpp"

#include <cstdlib>

namespace handscope::xr {

namespace {

/// Marks a velocity that the runtime has not written.
constexpr float unwritten = std::numeric_limits<float>::lowest();

bool core_validation_is_on() {
    const char* layers = std::getenv("XR_ENABLE_API_LAYERS");
    return layers != nullptr && std::string_view{layers}.contains("core_validation");
}

template <class Head, class Link>
void chain(Head& head, Link& link) {
    link.next = std::exchange(head.next, &link);
}

JointSample to_sample(const XrHandJointLocationEXT& location, const XrHandJointVelocityEXT& velocity) {
    JointSample sample = from_xr(location, velocity);
    for (auto [value, flag] : {std::pair{&sample.linear_velocity, VelocityFlag::linear_valid},
                               {&sample.angular_velocity, VelocityFlag::angular_valid}}) {
        if (value->x == unwritten) {
            *value = glm::vec3{0};
            sample.velocity_flags.clear(flag);
        }
    }
    return sample;
}

} // namespace

HandTracker::HandTracker(const Instance& instance, XrSession session, Side side, DataSource requested_source)
    : handle_{instance.function<PFN_xrDestroyHandTrackerEXT>("xrDestroyHandTrackerEXT")},
      locate_{instance.function<PFN_xrLocateHandJointsEXT>("xrLocateHandJointsEXT")},
      has_data_source_{instance.has(extension::data_source)}, has_motion_range_{instance.has(extension::motion_range)},
      has_aim_{instance.has(extension::aim)}, is_validated_{core_validation_is_on()} {
    std::array sources{XR_HAND_TRACKING_DATA_SOURCE_UNOBSTRUCTED_EXT, XR_HAND_TRACKING_DATA_SOURCE_CONTROLLER_EXT};
    const XrHandTrackingDataSourceInfoEXT source_info{
        .type = XR_TYPE_HAND_TRACKING_DATA_SOURCE_INFO_EXT,
        .requestedDataSourceCount = requested_source == DataSource::unknown ? 2U : 1U,
        .requestedDataSources = &sources[requested_source == DataSource::controller ? 1 : 0]};
    const XrHandTrackerCreateInfoEXT info{.type = XR_TYPE_HAND_TRACKER_CREATE_INFO_EXT,
                                          .next = has_data_source_ ? &source_info : nullptr,
                                          .hand = side == Side::left ? XR_HAND_LEFT_EXT : XR_HAND_RIGHT_EXT,
                                          .handJointSet = XR_HAND_JOINT_SET_DEFAULT_EXT};
    check(instance.function<PFN_xrCreateHandTrackerEXT>("xrCreateHandTrackerEXT")(session, &info, handle_.out()),
          "xrCreateHandTrackerEXT");
}

Hand HandTracker::locate(XrSpace space, XrTime time, MotionRange range) const {
    std::array<XrHandJointLocationEXT, joint_count> locations{};
    std::array<XrHandJointVelocityEXT, joint_count> velocities{};
    if (is_validated_) {
        // The core validation layer wrongly rejects these output flags if they are 0 on entry.
        velocities.fill({both_velocities.bits, {unwritten}, {unwritten}});
    }
    XrHandJointLocationsEXT located{
        .type = XR_TYPE_HAND_JOINT_LOCATIONS_EXT, .jointCount = joint_count, .jointLocations = locations.data()};
    XrHandJointVelocitiesEXT moving{
        .type = XR_TYPE_HAND_JOINT_VELOCITIES_EXT, .jointCount = joint_count, .jointVelocities = velocities.data()};
    XrHandTrackingDataSourceStateEXT source{XR_TYPE_HAND_TRACKING_DATA_SOURCE_STATE_EXT};
    XrHandTrackingAimStateFB aim{.type = XR_TYPE_HAND_TRACKING_AIM_STATE_FB, .aimPose = {.orientation = {.w = 1}}};
    chain(located, moving);
    if (has_data_source_) {
        chain(located, source);
    }
    if (has_aim_) {
        chain(located, aim);
    }
    const XrHandJointsMotionRangeInfoEXT range_info{.type = XR_TYPE_HAND_JOINTS_MOTION_RANGE_INFO_EXT,
                                                    .handJointsMotionRange =
                                                        range == MotionRange::unobstructed
                                                            ? XR_HAND_JOINTS_MOTION_RANGE_UNOBSTRUCTED_EXT
                                                            : XR_HAND_JOINTS_MOTION_RANGE_CONFORMING_TO_CONTROLLER_EXT};
    const XrHandJointsLocateInfoEXT info{XR_TYPE_HAND_JOINTS_LOCATE_INFO_EXT, has_motion_range_ ? &range_info : nullptr,
                                         space, time};
    check(locate_(handle_.get(), &info, &located), "xrLocateHandJointsEXT");

    Hand hand{.active = located.isActive != XR_FALSE};
    for (std::size_t joint = 0; joint < joint_count; ++joint) {
        hand.joints[all_joints[joint]] = to_sample(locations[joint], velocities[joint]);
    }
    if (source.isActive != XR_FALSE) {
        hand.data_source = data_source_of(source.dataSource);
    }
    // SteamVR has accepted the extension and left the status zero.
    if ((aim.status & XR_HAND_TRACKING_AIM_VALID_BIT_FB) != 0) {
        hand.aim_pinch = aim.pinchStrengthIndex;
    }
    return hand;
}

} // namespace handscope::xr
