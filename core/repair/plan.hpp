#pragma once

#include "core/model/tolerance.hpp"
#include "core/rig/rig.hpp"

namespace handscope {

/// A node of the repaired model.
struct PlannedNode {
    std::string name;
    std::optional<NodeIndex> parent;
    /// Its rest and bind pose, in model space and metres.
    glm::mat4 world{1};
    bool is_bone = false;
    /// The source node that it moves with: itself, unless it is new.
    std::optional<NodeIndex> carrier;
    /// In any pose, its new world matrix is scale * (the carrier's old one) * correction.
    glm::mat4 correction{1};
};

/// The source's nodes at their own indices, then the added ones. Parents may follow their children.
struct RepairPlan {
    std::vector<PlannedNode> nodes;
    BoneMaps bones;
    float scale = 1;
    /// In words. Empty if the skeleton is right as it is.
    std::vector<std::string> changes;

    glm::mat4 local(NodeIndex node) const {
        const auto parent = nodes[node].parent;
        return parent ? affine_inverse(nodes[*parent].world) * nodes[node].world : nodes[node].world;
    }
};

RepairPlan plan_repair(const Rig& rig);

} // namespace handscope
