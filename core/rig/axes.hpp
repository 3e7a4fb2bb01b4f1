#pragma once

#include "core/hand/joint.hpp"
#include "core/hand/pose.hpp"

namespace handscope {

/// How far a bone's axes are from the humanoid frame that its geometry suggests, in degrees.
struct AxisError {
    /// Between its +Y and the direction of the bone.
    float aim = 0;
    /// About that direction.
    float roll = 0;
};

AxisError axis_error(const glm::quat& axes, const glm::quat& geometric);

/// Whether the authored axes can be taken as the humanoid convention as they stand.
bool aims_along_bone(const AxisError& error);
bool follows_convention(const AxisError& error);

/// Trust the artist: authored axes near the convention, or near a right-angle turn of it, are kept
/// with only that turn applied. Otherwise geometry decides. Retargeting, repair and the findings
/// all use this rule.
glm::quat choose_axes(const glm::quat& authored, const glm::quat& geometric, bool has_engine_name);

/// The shortest turn from one direction to another.
inline glm::quat swing(const glm::vec3& from, const glm::vec3& to) {
    return glm::quat{glm::normalize(from), glm::normalize(to)};
}

} // namespace handscope
