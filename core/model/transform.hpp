#pragma once

#include "core/hand/pose.hpp"

namespace handscope {

struct Transform {
    Pose pose;
    /// A mirrored transform has a negative x.
    glm::vec3 scale{1};
};

inline glm::mat4 to_matrix(const Transform& transform) {
    glm::mat4 matrix = to_matrix(transform.pose);
    for (int axis = 0; axis < 3; ++axis) {
        matrix[axis] *= transform.scale[axis];
    }
    return matrix;
}

inline bool is_mirrored(const glm::mat4& matrix) {
    return glm::determinant(glm::mat3{matrix}) < 0;
}

/// Shear is dropped, and a collapsed matrix has no rotation.
inline Transform decompose(const glm::mat4& matrix) {
    glm::mat3 axes{matrix};
    const glm::vec3 scale{glm::length(axes[0]) * (is_mirrored(matrix) ? -1.0F : 1.0F), glm::length(axes[1]),
                          glm::length(axes[2])};
    if (scale.x == 0 || scale.y == 0 || scale.z == 0) {
        return {{matrix[3], no_rotation}, scale};
    }
    for (int axis = 0; axis < 3; ++axis) {
        axes[axis] /= scale[axis];
    }
    return {{matrix[3], glm::normalize(glm::quat_cast(axes))}, scale};
}

/// In doubles, and with the last row exactly 0 0 0 1, as glTF demands of inverse bind matrices.
inline glm::mat4 affine_inverse(const glm::mat4& matrix) {
    const glm::dmat3 back = glm::inverse(glm::dmat3{glm::mat3{matrix}});
    glm::mat4 result{glm::mat3{back}};
    result[3] = glm::vec4{back * -glm::dvec3{matrix[3]}, 1};
    return result;
}

inline glm::mat4 uniform_scaling(float factor) {
    return glm::mat4{glm::mat3{factor}};
}

} // namespace handscope
