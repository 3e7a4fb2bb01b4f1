#pragma once

#include "core/hand/conventions.hpp"
#include "core/hand/joint_set.hpp"

/// What a hand's positions alone say about it.
namespace handscope {

using JointPositions = PerJoint<glm::vec3>;

/// The hand's joints that have a position, and where those are. The others are at zero.
std::pair<JointSet, JointPositions> positions_of(const Hand& hand);

/// The -Z of a unit quaternion.
inline glm::vec3 forward_axis(const glm::quat& q) {
    return {-2 * (q.x * q.z + q.w * q.y), 2 * (q.w * q.x - q.y * q.z), 2 * (q.x * q.x + q.y * q.y) - 1};
}

/// Unit vectors, or NaN where the joints make no palm.
struct PalmAxes {
    /// From the index finger towards the little finger.
    glm::vec3 across;
    glm::vec3 back;
    glm::vec3 forward;
};

/// From the knuckles and the middle metacarpal, for a hand of that side.
PalmAxes palm_axes(const JointPositions& at, Side side);

/// The +X of a digit's joints on an average hand: the axis that they bend about.
glm::vec3 usual_hinge(const PalmAxes& palm, Digit digit, Side side);

/// How far the thumb and the fingertips lie on the palm's side. It is negative for a hand of the other side.
float palm_side_depth(const JointPositions& at, const PalmAxes& palm);

/// Finds out, over any number of hands, which of their joints' own axes follow the bones.
class BoneAxesMeter {
public:
    void add(const Hand& hand, const PalmAxes& palm);

    bool is_empty() const { return count_ == 0; }
    BoneAxes axes() const;
    /// The mean cosine between the bones and the axis that follows them best.
    float agreement() const;

private:
    glm::vec3 along_{0};
    glm::vec3 back_{0};
    float count_ = 0;
};

} // namespace handscope
