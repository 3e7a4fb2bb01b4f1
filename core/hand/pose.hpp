#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include <cmath>
#include <limits>
#include <numbers>

namespace handscope {

inline constexpr glm::quat no_rotation = glm::quat::wxyz(1, 0, 0, 0);

/// A rigid transform, in metres.
struct Pose {
    glm::vec3 position{0};
    glm::quat orientation = no_rotation;

    bool operator==(const Pose&) const = default;
};

inline glm::vec3 operator*(const Pose& pose, const glm::vec3& point) {
    return pose.position + pose.orientation * point;
}

inline Pose operator*(const Pose& parent, const Pose& child) {
    return {parent * child.position, parent.orientation * child.orientation};
}

inline Pose inverse(const Pose& pose) {
    const glm::quat back = glm::conjugate(pose.orientation);
    return {back * -pose.position, back};
}

inline glm::mat4 to_matrix(const Pose& pose) {
    glm::mat4 matrix = glm::mat4_cast(pose.orientation);
    matrix[3] = glm::vec4{pose.position, 1};
    return matrix;
}

/// Past a float's range it is infinite, where a plain cast would be undefined.
inline float to_float(double wide) {
    return static_cast<float>(std::abs(wide) > std::numeric_limits<float>::max() ? wide * INFINITY : wide);
}

inline bool is_finite(const glm::vec3& v) {
    return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

/// In radians, and precise near zero.
inline float angle_between(const glm::quat& a, const glm::quat& b) {
    const glm::quat turn = glm::conjugate(a) * b;
    return 2 * std::atan2(glm::length(glm::vec3{turn.x, turn.y, turn.z}), std::abs(turn.w));
}

inline float angle_between(const glm::vec3& a, const glm::vec3& b) {
    return std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b));
}

/// OpenXR axes: -Z to the fingertip, +Y out of the back of the hand.
/// Humanoid axes: +Y to the fingertip, +Z out of the palm.
inline glm::quat to_humanoid_axes(const glm::quat& openxr) {
    constexpr float half_root = std::numbers::sqrt2_v<float> / 2;
    return openxr * glm::quat::wxyz(0, 0, -half_root, half_root);
}

inline Pose to_humanoid_axes(const Pose& openxr) {
    return {openxr.position, to_humanoid_axes(openxr.orientation)};
}

} // namespace handscope
