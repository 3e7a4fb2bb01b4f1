#pragma once

#include "core/mapping/name_hints.hpp"
#include "core/rig/bone_map.hpp"

namespace handscope {

using Chain = std::vector<NodeIndex>;

/// A model's nodes as the mapper sees them: bind positions, hierarchy and whatever names suggest.
class Skeleton {
public:
    explicit Skeleton(const Model& model);

    const Model& model() const { return model_; }
    const Node& node(NodeIndex index) const { return model_.nodes[index]; }
    glm::vec3 at(NodeIndex index) const { return bind_position(model_, index); }
    float distance(NodeIndex a, NodeIndex b) const { return glm::distance(at(a), at(b)); }
    /// Without the meshes that hang from bones, unless the model is made of nothing else.
    const std::vector<NodeIndex>& children(NodeIndex index) const { return children_[index]; }
    const NameHints& hints(NodeIndex index) const;

    /// What the VRM table or else the engine's exact names say, for each side.
    const BoneMaps& stated() const { return stated_; }
    bool has_vrm_table() const { return !model_.humanoid_bones.empty(); }

    /// Whether a node only marks where the bone before it ends.
    bool is_end_marker(NodeIndex index, NodeIndex before) const;

    /// The chains that fan out below a node, without its helpers and without what several share.
    /// Empty unless there are from two to `most_chains`.
    std::vector<Chain> fan(NodeIndex hub, std::size_t most_chains) const;

private:
    void measure(NodeIndex index);
    std::vector<NodeIndex> long_branches(NodeIndex index) const;
    std::optional<NodeIndex> continuation(NodeIndex index) const;
    void follow(NodeIndex start, std::size_t most_chains, std::vector<Chain>& chains) const;
    Chain without_doubles(const Chain& chain) const;

    const Model& model_;
    std::vector<std::vector<NodeIndex>> children_;
    /// The longest path below each node, as a length and in distinct joints, and its weighted bones.
    struct Depth {
        float length = 0;
        int joints = 1;
        int weighted = 0;
        NodeIndex far_end = 0;
    };
    std::vector<Depth> depths_;
    mutable std::vector<std::optional<NameHints>> hints_;
    BoneMaps stated_;
};

} // namespace handscope
