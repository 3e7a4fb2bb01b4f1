#include "core/import/assimp_scene.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

#include <assimp/scene.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <array>
#include <unordered_map>

namespace handscope {

namespace {

glm::vec3 to_glm(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}

glm::mat4 to_glm(const aiMatrix4x4& matrix) {
    return glm::mat4{glm::mat4x3{glm::transpose(std::bit_cast<glm::mat4>(matrix))}};
}

bool is_invertible(const glm::mat4& matrix) {
    return std::isnormal(glm::determinant(glm::mat3{matrix})) && is_finite(matrix[3]);
}

struct SkinBone {
    NodeIndex node = 0;
    glm::mat4 inverse_bind{1};
    std::span<const aiVertexWeight> weights;
};

struct PlacedMesh {
    const aiMesh* source = nullptr;
    NodeIndex node = 0;
    std::vector<SkinBone> bones;
};

void add_nodes(const aiScene& scene, const aiNode& source, std::optional<NodeIndex> parent, std::size_t depth,
               Model& model, std::vector<PlacedMesh>& meshes) {
    if (depth > deepest_node || model.nodes.size() > most_nodes) {
        fail("it has more than {} nodes, or they are nested more than {} deep", most_nodes, deepest_node);
    }
    glm::mat4 local = to_glm(source.mTransformation);
    if (!is_finite(local[0] + local[1] + local[2] + local[3])) {
        fail("the transform of node {} is not finite", printable(source.mName.C_Str()));
    }
    if (!is_invertible(local)) {
        // A zero scale hides a part. A tiny one does too, and can be undone.
        local = to_matrix(Transform{{local[3]}, glm::vec3{1e-4F}});
    }
    const NodeIndex index = model.nodes.size();
    model.nodes.push_back(
        {.name = source.mName.C_Str(), .parent = parent, .local = local, .has_mesh = source.mNumMeshes > 0});
    for (const unsigned mesh : std::span{source.mMeshes, source.mNumMeshes}) {
        if (mesh < scene.mNumMeshes) {
            meshes.push_back({scene.mMeshes[mesh], index});
        }
    }
    for (const aiNode* child : std::span{source.mChildren, source.mNumChildren}) {
        add_nodes(scene, *child, index, depth + 1, model, meshes);
    }
}

void find_bones(Model& model, std::vector<PlacedMesh>& meshes) {
    std::unordered_map<std::string_view, NodeIndex> by_name;
    for (const bool has_mesh : {false, true}) {
        for (NodeIndex node = 0; node < model.nodes.size(); ++node) {
            if (model.nodes[node].has_mesh == has_mesh) {
                by_name.try_emplace(model.nodes[node].name, node);
            }
        }
    }
    for (PlacedMesh& mesh : meshes) {
        for (const aiBone* bone : std::span{mesh.source->mBones, mesh.source->mNumBones}) {
            const auto found = by_name.find(bone->mName.C_Str());
            if (found != by_name.end() && is_invertible(to_glm(bone->mOffsetMatrix))) {
                mesh.bones.push_back({found->second, to_glm(bone->mOffsetMatrix), {bone->mWeights, bone->mNumWeights}});
                model.nodes[found->second].is_bone = true;
            }
        }
        std::ranges::sort(mesh.bones, {}, &SkinBone::node);
    }
}

/// Inverse bind matrices give the bind pose only relative to the mesh. It is placed in the model by
/// a bone that an earlier skin has placed, or else by taking the skin's first bone to be unposed.
void recover_bind_pose(Model& model, std::vector<PlacedMesh> meshes) {
    const std::vector<glm::mat4> rest = rest_pose(model);
    std::vector<bool> placed(model.nodes.size());
    std::ranges::stable_sort(meshes, std::greater{}, [](const PlacedMesh& mesh) { return mesh.bones.size(); });
    for (PlacedMesh& mesh : meshes) {
        // Exporters give bones that move nothing the identity, wherever those are.
        std::erase_if(mesh.bones, [](const SkinBone& bone) {
            return bone.inverse_bind == glm::mat4{1} &&
                   std::ranges::none_of(bone.weights, [](const aiVertexWeight& weight) { return weight.mWeight > 0; });
        });
        if (mesh.bones.empty()) {
            continue;
        }
        const auto known = std::ranges::find_if(mesh.bones, [&](const SkinBone& bone) { return placed[bone.node]; });
        const glm::mat4 mesh_to_model = known != mesh.bones.end()
                                            ? model.nodes[known->node].bind * known->inverse_bind
                                            : rest[mesh.bones[0].node] * mesh.bones[0].inverse_bind;
        for (const SkinBone& bone : mesh.bones) {
            if (!placed[bone.node]) {
                model.nodes[bone.node].bind = mesh_to_model * affine_inverse(bone.inverse_bind);
                placed[bone.node] = true;
            }
        }
    }
    for (NodeIndex index = 0; index < model.nodes.size(); ++index) {
        Node& node = model.nodes[index];
        if (!placed[index]) {
            node.bind = node.parent ? model.nodes[*node.parent].bind * node.local : node.local;
        }
        if (!is_invertible(node.bind)) {
            node.bind = to_matrix(Pose{is_finite(node.bind[3]) ? glm::vec3{node.bind[3]} : glm::vec3{0}});
        }
    }
}

/// Each triangle counts by its area.
void smooth_normals(Mesh& mesh) {
    std::vector<glm::vec3> sums(mesh.vertices.size());
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        const auto corners = std::span{mesh.indices}.subspan(first, 3);
        const auto edge = [&](int to) {
            return mesh.vertices[corners[to]].position - mesh.vertices[corners[0]].position;
        };
        const glm::vec3 area = glm::cross(edge(1), edge(2));
        for (const std::uint32_t corner : corners) {
            sums[corner] += area;
        }
    }
    for (std::size_t index = 0; index < sums.size(); ++index) {
        if (std::isnormal(glm::dot(sums[index], sums[index]))) {
            mesh.vertices[index].normal = glm::normalize(sums[index]);
        }
    }
}

/// `to_model` is scratch space with one matrix a node.
Mesh convert_mesh(const PlacedMesh& placed, unsigned uv_set, std::span<glm::mat4> to_model, Model& model) {
    const aiMesh& source = *placed.source;
    Mesh mesh{.name = source.mName.C_Str(), .material = source.mMaterialIndex, .is_skinned = !placed.bones.empty()};
    mesh.vertices.assign(source.mNumVertices, {.weights = glm::vec4{0}});

    to_model[placed.node] = model.nodes[placed.node].bind;
    for (const SkinBone& bone : placed.bones) {
        to_model[bone.node] = model.nodes[bone.node].bind * bone.inverse_bind;
        for (const aiVertexWeight& weight : bone.weights) {
            if (weight.mVertexId < mesh.vertices.size() && weight.mWeight > 0 && std::isfinite(weight.mWeight)) {
                add_influence(mesh.vertices[weight.mVertexId], bone.node, weight.mWeight);
                model.nodes[bone.node].is_weighted = true;
            }
        }
    }
    const aiVector3D* uvs = source.mTextureCoords[source.HasTextureCoords(uv_set) ? uv_set : 0];
    const NodeIndex carrier = mesh.is_skinned ? placed.bones.front().node : placed.node;
    for (unsigned index = 0; index < source.mNumVertices; ++index) {
        Vertex& vertex = mesh.vertices[index];
        if (vertex.weights[0] == 0) {
            add_influence(vertex, carrier, 1);
        }
        normalize_weights(vertex);
        glm::mat4 matrix{0};
        for (int slot = 0; slot < 4 && vertex.weights[slot] > 0; ++slot) {
            matrix += to_model[vertex.nodes[slot]] * vertex.weights[slot];
        }
        vertex.position = matrix * glm::vec4{to_glm(source.mVertices[index]), 1};
        if (!is_finite(vertex.position)) {
            fail("vertex {} of the mesh {} is not finite", index, printable(mesh.name));
        }
        if (source.HasNormals()) {
            const glm::vec3 normal = glm::normalize(to_glm(source.mNormals[index]) * glm::inverse(glm::mat3{matrix}));
            if (is_finite(normal)) {
                vertex.normal = normal;
            }
        }
        if (uvs != nullptr) {
            vertex.uv = {uvs[index].x, 1 - uvs[index].y};
        }
    }
    mesh.indices.reserve(std::size_t{3} * source.mNumFaces);
    // The winding follows the mesh's own node, even under a skin.
    const bool flipped = is_mirrored(model.nodes[placed.node].bind);
    for (const aiFace& face : std::span{source.mFaces, source.mNumFaces}) {
        const std::span corners{face.mIndices, face.mNumIndices};
        if (corners.size() == 3 && std::ranges::max(corners) < source.mNumVertices) {
            mesh.indices.insert(mesh.indices.end(), {corners[0], corners[flipped ? 2 : 1], corners[flipped ? 1 : 2]});
        }
    }
    if (!source.HasNormals()) {
        smooth_normals(mesh);
    }
    return mesh;
}

void list_left_behind(const aiScene& scene, Model& model) {
    std::size_t morph_targets = 0;
    bool has_colors = false;
    bool has_more_uvs = false;
    for (const aiMesh* mesh : std::span{scene.mMeshes, scene.mNumMeshes}) {
        morph_targets += mesh->mNumAnimMeshes;
        has_colors = has_colors || mesh->HasVertexColors(0);
        has_more_uvs = has_more_uvs || mesh->HasTextureCoords(1);
    }
    const std::array<std::pair<std::size_t, const char*>, 5> counts{
        {{scene.mNumAnimations, "animations"},
         {morph_targets, "morph targets"},
         {scene.mNumCameras + scene.mNumLights, "cameras and lights"},
         {has_colors, "vertex colours"},
         {has_more_uvs, "further UV sets"}}};
    for (const auto& [count, what] : counts) {
        if (count > 0) {
            model.left_behind.emplace_back(what);
        }
    }
}

} // namespace

Model convert_scene(const aiScene& scene, const ModelFolder& folder, Pixels pixels) {
    Model model;
    std::vector<PlacedMesh> meshes;
    add_nodes(scene, *scene.mRootNode, std::nullopt, 0, model, meshes);
    find_bones(model, meshes);
    recover_bind_pose(model, meshes);
    convert_materials(scene, folder, pixels, model);
    std::vector<glm::mat4> to_model(model.nodes.size());
    std::size_t vertices = 0;
    for (const PlacedMesh& placed : meshes) {
        vertices += placed.source->mNumVertices;
        if (vertices > most_vertices) {
            fail("it has more than {} vertices", most_vertices);
        }
        if (placed.source->HasPositions() && placed.source->mMaterialIndex < model.materials.size()) {
            int uv_set = 0;
            scene.mMaterials[placed.source->mMaterialIndex]->Get(AI_MATKEY_UVWSRC_DIFFUSE(0), uv_set);
            model.meshes.push_back(convert_mesh(placed, uv_set, to_model, model));
        }
    }
    std::erase_if(model.meshes, [](const Mesh& mesh) { return mesh.indices.empty(); });
    list_left_behind(scene, model);
    return model;
}

} // namespace handscope
