#pragma once

#include "core/hand/proportions.hpp"
#include "core/health/fault_log.hpp"

namespace handscope {

/// What the checks need of one hand in one frame. Each check takes out what it finds unusable, so that
/// one cause does not set off the checks after it.
struct Reading {
    JointSet has_position;
    JointSet has_orientation;
    /// Both VALID and both TRACKED bits.
    JointSet tracked;
    JointSet valid;
    PerJoint<glm::vec3> positions;
    /// From a joint's parent, in metres, for those in `has_length`.
    PerJoint<float> lengths;
    JointSet has_length;
    /// Joints that an import has placed, and the bones that end at one. They give directions, but are never at fault.
    JointSet derived;
    JointSet derived_bones;
    /// Against an average hand. It is 1 unless the hand is not human-sized.
    float scale = 1;
};

/// Those joints and their children.
JointSet bones_at(JointSet joints);

/// Checks flags, finiteness, quaternions, size and radii, none of which needs another frame.
void read_hand(const Hand& hand, bool focused, const Unrecorded& unrecorded, Reading& reading, FaultLog& log);

} // namespace handscope
