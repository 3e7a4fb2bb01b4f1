#pragma once

#include "core/xr/api.hpp"

/// What crosses between the game and the inspector. A game can scribble on it, so every bit pattern
/// of these structs is a value.
namespace handscope::layer {

/// One hand in OpenXR's own structs, so that passing it on is a copy.
struct HandData {
    XrBool32 is_active;
    /// An XrHandTrackingDataSourceEXT, or 0 for unknown.
    std::int32_t source;
    XrBool32 has_aim_pinch;
    float aim_pinch;
    /// Without it, `velocities` holds leftovers.
    XrBool32 has_velocities;
    std::array<XrHandJointLocationEXT, joint_count> joints;
    std::array<XrHandJointVelocityEXT, joint_count> velocities;
};

/// XR_REFERENCE_SPACE_TYPE_LOCAL_FLOOR, which older SDKs lack.
inline constexpr std::int32_t local_floor = 1000426000;

struct SpaceInfo {
    /// An XrReferenceSpaceType, or 0 for the space of an action or an anchor.
    std::int32_t type;
    XrPosef offset;
    /// Tells apart those that are not reference spaces.
    std::uint64_t handle;

    bool has_offset() const { return xr::from_xr(offset) != Pose{}; }
    bool operator==(const SpaceInfo& other) const {
        return type == other.type && handle == other.handle && xr::from_xr(offset) == xr::from_xr(other.offset);
    }
};

enum class Subject : std::uint8_t { left, right, head };

/// The answer to one call. A failed call gives an inactive hand.
struct Sample {
    /// Counts the instances that were made under this inspector.
    std::uint32_t instance;
    Subject subject;
    XrBool32 is_focused;
    XrTime time;
    SpaceInfo space;
    /// A sample of the head keeps the head's pose in the first joint.
    HandData hand;
};

inline XrVector3f to_xr(const glm::vec3& v) {
    return {v.x, v.y, v.z};
}

inline XrPosef to_xr(const Pose& pose) {
    const glm::quat& q = pose.orientation;
    return {{q.x, q.y, q.z, q.w}, to_xr(pose.position)};
}

} // namespace handscope::layer
