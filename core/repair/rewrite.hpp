#pragma once

#include "core/gltf/document.hpp"
#include "core/repair/plan.hpp"

namespace handscope {

/// Carries a plan out on the glTF document that its model came from. Existing nodes, meshes and
/// materials keep their indices, so extensions that refer to them stay right.
class Rewrite {
public:
    Rewrite(gltf::Document& document, const Model& source, const RepairPlan& plan);

    /// In this order: each reads what the next overwrites.
    void animations();
    void skins();
    void nodes();

private:
    void rebind_skin(std::size_t skin);
    void bake_meshes(std::size_t skin, const glm::mat4& matrix);
    /// A child that stays where the node used to be, for whatever was placed relative to it.
    std::size_t holder_for(NodeIndex node);
    void keep_attachments_in_place(NodeIndex node);

    gltf::Document& document_;
    const Model& source_;
    const RepairPlan& plan_;
    /// Empty for the root that Assimp puts above a scene's several roots.
    std::vector<std::optional<std::size_t>> gltf_indices_;
    std::map<std::size_t, NodeIndex> by_gltf_index_;
    std::map<NodeIndex, std::size_t> holders_;
};

} // namespace handscope
