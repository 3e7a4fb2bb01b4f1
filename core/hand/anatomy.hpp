#pragma once

#include "core/hand/joint.hpp"
#include "core/hand/pose.hpp"

namespace handscope {

/// Degrees. `spread` swings a digit towards the thumb's side; `bend` closes it at its three joints,
/// nearest first. `roll` turns the digit about its own length, as a thumb does to face the fingers.
struct DigitAngles {
    float spread = 0;
    glm::vec3 bend{0};
    float roll = 0;
};
using HandShape = PerDigit<DigitAngles>;

HandShape blend(const HandShape& from, const HandShape& to, float amount);

namespace shapes {
/// Fingers straight and apart: the bind pose of our models.
HandShape open();
HandShape relaxed();
HandShape point();
HandShape fist();
/// Thumb and index tips `gap` metres apart, centre to centre.
HandShape pinch(float gap);
} // namespace shapes

/// The joints of an average adult hand in that shape, relative to the wrist, in OpenXR axes.
PerJoint<Pose> pose_hand(const HandShape& shape, Side side);

/// From a joint's centre to the skin, in metres.
float anatomical_radius(Joint joint);

/// The same pose on the other side of the YZ plane, with OpenXR's axes kept.
inline Pose mirrored(const Pose& pose) {
    const glm::quat& q = pose.orientation;
    return {pose.position * glm::vec3{-1, 1, 1}, glm::quat::wxyz(q.w, q.x, -q.y, -q.z)};
}

} // namespace handscope
