#include "core/gltf/mesh_edits.hpp"
#include "core/repair/rewrite.hpp"

#include <glm/gtc/type_ptr.hpp>

namespace handscope {

using gltf::elements;
using gltf::Json;

namespace {

std::vector<glm::mat4> read_inverse_binds(const gltf::Document& document, const Json& skin) {
    std::vector<glm::mat4> matrices(skin.at("joints").size(), glm::mat4{1});
    const std::vector<float> values =
        skin.contains("inverseBindMatrices") ? document.read(skin["inverseBindMatrices"]) : std::vector<float>{};
    for (std::size_t joint = 0; joint < std::min(matrices.size(), values.size() / 16); ++joint) {
        matrices[joint] = glm::mat4{glm::mat4x3{glm::make_mat4(&values[16 * joint])}};
    }
    return matrices;
}

} // namespace

void Rewrite::bake_meshes(std::size_t skin, const glm::mat4& matrix) {
    const auto nodes = elements(document_.json, "nodes");
    gltf::MeshTransformer transformer{document_, matrix};
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        Json& node = nodes[index];
        if (!node.contains("mesh") || node.value("skin", skin + 1) != skin) {
            continue;
        }
        // Engines take the winding from the mesh's own node, which loses its mirroring with its parents.
        const auto planned = by_gltf_index_.find(index);
        const bool flip = planned != by_gltf_index_.end() && is_mirrored(source_.nodes[planned->second].bind) !=
                                                                 is_mirrored(plan_.nodes[planned->second].world);
        if (flip || matrix != glm::mat4{1}) {
            const auto shares_mesh = [&](const Json& other) {
                return &other != &node && other.contains("mesh") && other["mesh"] == node["mesh"];
            };
            if (std::ranges::any_of(nodes, shares_mesh)) {
                node["mesh"] = document_.add("meshes", document_.json.at("meshes").at(node["mesh"].get<std::size_t>()));
            }
            transformer.transform(node["mesh"], flip);
        }
    }
}

void Rewrite::rebind_skin(std::size_t skin) {
    std::vector<std::size_t> joints = document_.json["skins"][skin].at("joints");
    std::vector<glm::mat4> matrices = read_inverse_binds(document_, document_.json["skins"][skin]);
    const auto to_model = [&](std::size_t place) {
        return uniform_scaling(plan_.scale) * source_.nodes[by_gltf_index_[joints[place]]].bind * matrices[place];
    };
    const auto moves_skin = [&](std::size_t joint) {
        return by_gltf_index_.contains(joint) && source_.nodes[by_gltf_index_[joint]].is_weighted;
    };
    const auto first = std::ranges::find_if(joints, moves_skin);
    glm::mat4 baked = first != joints.end() ? to_model(first - joints.begin()) : glm::mat4{1};
    if (nearly_equal(baked, glm::mat4{1}) || !std::isnormal(glm::determinant(baked))) {
        baked = glm::mat4{1};
    }
    bake_meshes(skin, baked);
    for (std::size_t place = 0; place < joints.size(); ++place) {
        if (by_gltf_index_.contains(joints[place])) {
            matrices[place] = affine_inverse(plan_.nodes[by_gltf_index_[joints[place]]].world) *
                              (moves_skin(joints[place]) ? to_model(place) : baked);
        }
        matrices[place] *= affine_inverse(baked);
    }
    const auto is_joint = [&](const std::optional<NodeIndex>& node) {
        return node && std::ranges::contains(joints, gltf_indices_[*node]);
    };
    for (const BoneMap& bones : plan_.bones) {
        for (const auto& bone : std::ranges::any_of(bones, is_joint) ? bones : BoneMap{}) {
            if (bone && !is_joint(bone)) {
                joints.push_back(*gltf_indices_[*bone]);
                matrices.push_back(affine_inverse(plan_.nodes[*bone].world));
            }
        }
    }
    const Json accessor =
        document_.store(std::as_bytes(std::span{matrices}), gltf::Component::f32, "MAT4", gltf::Usage::other);
    document_.json["skins"][skin].update(
        {{"joints", joints}, {"inverseBindMatrices", document_.add("accessors", accessor)}});
    // Optional, and its node may no longer be above the joints.
    document_.json["skins"][skin].erase("skeleton");
}

void Rewrite::skins() {
    for (std::size_t skin = 0; skin < elements(document_.json, "skins").size(); ++skin) {
        rebind_skin(skin);
    }
    // Only a skin makes nodes into bones, so a hand of rigid parts gets one that no mesh uses.
    for (const BoneMap& bones : plan_.bones) {
        const auto was_bone = [&](const auto& bone) {
            return bone && *bone < source_.nodes.size() && source_.nodes[*bone].is_bone;
        };
        if (!is_empty(bones) && std::ranges::none_of(bones, was_bone)) {
            Json joints = Json::array();
            for (const auto& bone : bones) {
                if (bone) {
                    joints.push_back(*gltf_indices_[*bone]);
                }
            }
            document_.add("skins", {{"joints", joints}});
        }
    }
}

} // namespace handscope
