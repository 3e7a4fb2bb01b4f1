#pragma once

#include "core/hand/geometry.hpp"

namespace handscope {

/// A hand of about average size, as far as its shape goes.
struct Figure {
    JointPositions at;
    /// Each joint's -Z, if they are known.
    std::optional<PerJoint<glm::vec3>> forwards;
};

/// About how many millimetres its joints lie outside what any sound hand has. It is zero for the hands of every device
/// that we know, in any pose.
float distortion_of(const Figure& figure);

/// A far smaller measure, of how unusual a sound hand is where its joints lie close together.
float oddness_of(const Figure& figure);

} // namespace handscope
