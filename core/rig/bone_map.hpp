#pragma once

#include "core/hand/joint.hpp"
#include "core/model/model.hpp"

#include <algorithm>

namespace handscope {

/// The node that stands for each joint of one hand.
using BoneMap = PerJoint<std::optional<NodeIndex>>;
using BoneMaps = PerSide<BoneMap>;

inline bool is_empty(const BoneMap& bones) {
    return bones == BoneMap{};
}

inline std::optional<Joint> joint_of(const BoneMap& bones, NodeIndex node) {
    const auto found = std::ranges::find(bones, node);
    return found != bones.end() ? std::optional{all_joints[found - bones.begin()]} : std::nullopt;
}

/// The nearest joint towards the wrist that has a bone, or else the wrist.
inline Joint mapped_parent_of(const BoneMap& bones, Joint joint) {
    Joint parent = parent_of(joint).value_or(Joint::wrist);
    while (parent != Joint::wrist && !bones[parent]) {
        parent = *parent_of(parent);
    }
    return parent;
}

} // namespace handscope
