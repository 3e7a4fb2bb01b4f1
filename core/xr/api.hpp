#pragma once

#include "core/base/error.hpp"
#include "core/hand/frame.hpp"

#include <openxr/openxr.h>

#include <string>
#include <vector>

// From the specification, for SDKs older than the extension.
// NOLINTBEGIN(performance-enum-size, readability-identifier-naming)
#ifndef XR_EXT_hand_tracking_data_source
inline constexpr auto XR_TYPE_HAND_TRACKING_DATA_SOURCE_INFO_EXT = static_cast<XrStructureType>(1000428000);
inline constexpr auto XR_TYPE_HAND_TRACKING_DATA_SOURCE_STATE_EXT = static_cast<XrStructureType>(1000428001);
enum XrHandTrackingDataSourceEXT : std::int32_t {
    XR_HAND_TRACKING_DATA_SOURCE_UNOBSTRUCTED_EXT = 1,
    XR_HAND_TRACKING_DATA_SOURCE_CONTROLLER_EXT = 2,
};
struct XrHandTrackingDataSourceInfoEXT {
    XrStructureType type;
    const void* next;
    std::uint32_t requestedDataSourceCount;
    XrHandTrackingDataSourceEXT* requestedDataSources;
};
struct XrHandTrackingDataSourceStateEXT {
    XrStructureType type;
    void* next;
    XrBool32 isActive;
    XrHandTrackingDataSourceEXT dataSource;
};
#endif
// NOLINTEND(performance-enum-size, readability-identifier-naming)

namespace handscope::xr {

namespace extension {
inline constexpr const char* hand_tracking = "XR_EXT_hand_tracking";
inline constexpr const char* data_source = "XR_EXT_hand_tracking_data_source";
inline constexpr const char* motion_range = "XR_EXT_hand_joints_motion_range";
inline constexpr const char* hand_interaction = "XR_EXT_hand_interaction";
inline constexpr const char* aim = "XR_FB_hand_tracking_aim";
inline constexpr const char* headless = "XR_MND_headless";
inline constexpr const char* vulkan = "XR_KHR_vulkan_enable";
inline constexpr const char* vulkan2 = "XR_KHR_vulkan_enable2";
#ifdef _WIN32
inline constexpr const char* clock = "XR_KHR_win32_convert_performance_counter_time";
#else
inline constexpr const char* clock = "XR_KHR_convert_timespec_time";
#endif
} // namespace extension

inline constexpr XrViewConfigurationType stereo = XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO;

class CallFailed : public Error {
public:
    CallFailed(const char* call, XrResult result);

    bool is_instance_loss() const { return result_ == XR_ERROR_INSTANCE_LOST; }
    /// Whether the session or the instance is gone.
    bool is_loss() const { return result_ == XR_ERROR_SESSION_LOST || result_ == XR_ERROR_INSTANCE_LOST; }

private:
    XrResult result_;
};

inline XrResult check(XrResult result, const char* call) {
    if (XR_FAILED(result)) {
        throw CallFailed{call, result};
    }
    return result;
}

template <class Raw>
class Handle {
public:
    using Destroy = XrResult(XRAPI_PTR*)(Raw);

    explicit Handle(Destroy destroy) : destroy_{destroy} {}
    Handle(Handle&& other) noexcept : raw_{std::exchange(other.raw_, Raw{})}, destroy_{other.destroy_} {}
    Handle& operator=(Handle&&) = delete;
    ~Handle() {
        if (raw_ != Raw{}) {
            destroy_(raw_);
        }
    }

    Raw get() const { return raw_; }
    /// For the call that creates it.
    Raw* out() { return &raw_; }

private:
    Raw raw_{};
    Destroy destroy_;
};

/// OpenXR's two-call idiom. `call` takes the capacity, the count and the array.
template <class Element, class Call>
std::vector<Element> enumerate(const char* name, const Element& blank, Call call) {
    std::uint32_t count = 0;
    check(call(0U, &count, static_cast<Element*>(nullptr)), name);
    std::vector<Element> elements;
    // The list may grow between the calls.
    while (count > elements.size()) {
        elements.assign(count, blank);
        const XrResult result = call(count, &count, elements.data());
        if (result != XR_ERROR_SIZE_INSUFFICIENT || count <= elements.size()) {
            check(result, name);
        }
    }
    elements.resize(count);
    return elements;
}

inline glm::vec3 from_xr(const XrVector3f& v) {
    return {v.x, v.y, v.z};
}

inline Pose from_xr(const XrPosef& pose) {
    const XrQuaternionf& q = pose.orientation;
    return {from_xr(pose.position), glm::quat::wxyz(q.w, q.x, q.y, q.z)};
}

inline Location from_xr(const XrPosef& pose, XrSpaceLocationFlags flags) {
    return {from_xr(pose), {static_cast<std::uint8_t>(flags & fully_tracked.bits)}};
}

inline JointSample from_xr(const XrHandJointLocationEXT& location, const XrHandJointVelocityEXT& velocity) {
    return {from_xr(location.pose, location.locationFlags),
            location.radius,
            {static_cast<std::uint8_t>(velocity.velocityFlags & both_velocities.bits)},
            from_xr(velocity.linearVelocity),
            from_xr(velocity.angularVelocity)};
}

/// From an XrHandTrackingDataSourceEXT, or any other number.
inline DataSource data_source_of(std::int64_t source) {
    return source == XR_HAND_TRACKING_DATA_SOURCE_UNOBSTRUCTED_EXT ? DataSource::optical
           : source == XR_HAND_TRACKING_DATA_SOURCE_CONTROLLER_EXT ? DataSource::controller
                                                                   : DataSource::unknown;
}

} // namespace handscope::xr
