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
    /// Against an average hand. It is 1 unless the hand is not human-sized.
    float scale = 1;
};

/// Checks flags, finiteness, quaternions, size and radii, none of which needs another frame.
void read_hand(const Hand& hand, bool focused, Reading& reading, FaultLog& log);

inline constexpr PerJoint<Joint> parents = [] {
    PerJoint<Joint> table;
    for (const Joint joint : all_joints) {
        table[joint] = parent_of(joint).value_or(joint);
    }
    return table;
}();

inline constexpr JointSet metacarpals{Joint::thumb_metacarpal, Joint::index_metacarpal, Joint::middle_metacarpal,
                                      Joint::ring_metacarpal, Joint::little_metacarpal};
inline constexpr JointSet knuckles{Joint::index_proximal, Joint::middle_proximal, Joint::ring_proximal,
                                   Joint::little_proximal};
inline constexpr JointSet tips{Joint::thumb_tip, Joint::index_tip, Joint::middle_tip, Joint::ring_tip,
                               Joint::little_tip};
inline constexpr JointSet digit_joints = ~JointSet{Joint::palm, Joint::wrist};

} // namespace handscope
