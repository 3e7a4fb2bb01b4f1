#pragma once

#include "core/hand/frame.hpp"

namespace handscope {

/// For sources with 25 joints: the middle of the middle metacarpal bone, with the flags that both its ends have.
inline JointSample derive_palm(const Hand& hand) {
    const JointSample& base = hand.joints[Joint::middle_metacarpal];
    const JointSample& knuckle = hand.joints[Joint::middle_proximal];
    return {{{(base.pose.position + knuckle.pose.position) / 2.0F, base.pose.orientation},
             {static_cast<std::uint8_t>(base.flags.bits & knuckle.flags.bits)}}};
}

/// Whether the joints that are given all lie at zero, or all at NaN, which is how many loggers write a lost hand.
inline bool is_placeholder(const Hand& hand) {
    int given = 0;
    for (const JointSample& joint : hand.joints) {
        if (joint.flags.has(Flag::position_valid)) {
            if (joint.pose.position != glm::vec3{0} && !std::isnan(joint.pose.position.x)) {
                return false;
            }
            ++given;
        }
    }
    return given > 1;
}

} // namespace handscope
