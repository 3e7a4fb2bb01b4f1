#pragma once

#include "core/model/animation.hpp"
#include "core/model/image.hpp"

#include <glm/gtc/type_precision.hpp>

#include <optional>

namespace handscope {

using NodeIndex = std::size_t;

inline constexpr std::uintmax_t largest_model_file = std::uintmax_t{1} << 30U;
inline constexpr std::size_t most_nodes = 20'000;
inline constexpr std::size_t deepest_node = 500;
inline constexpr std::size_t most_vertices = 20'000'000;

struct Node {
    std::string name;
    std::optional<NodeIndex> parent;
    /// The pose that the file is saved in, relative to the parent.
    glm::mat4 local{1};
    /// The pose that the mesh was bound in, in model space. Always invertible.
    glm::mat4 bind{1};
    /// Whether an engine makes a skeleton bone of it.
    bool is_bone = false;
    bool has_mesh = false;
    /// Whether any vertex has a skin weight for it.
    bool is_weighted = false;
    /// Its index in a glTF file.
    std::optional<std::size_t> gltf_index;
};

/// In model space, in the bind pose. Its skin matrix for a node is that node's pose times the inverse
/// of Node::bind. The vertices of a mesh with no skin follow the mesh's own node.
struct Vertex {
    glm::vec3 position{0};
    glm::vec3 normal{0, 1, 0};
    glm::vec2 uv{0};
    /// Heaviest first.
    glm::u16vec4 nodes{0};
    glm::vec4 weights{1, 0, 0, 0};
};

struct Mesh {
    std::string name;
    std::vector<Vertex> vertices;
    /// Triangles, anticlockwise from outside.
    std::vector<std::uint32_t> indices;
    std::size_t material = 0;
    bool is_skinned = false;
    /// The material's index in a glTF file.
    std::optional<std::size_t> gltf_material;
};

struct Material {
    std::string name;
    /// Linear.
    glm::vec4 base_color{1};
    std::optional<std::size_t> texture;
    /// Fragments with less alpha are cut out.
    float alpha_cutoff = 0;
};

/// Its `rgba` is empty where the pixels were skipped.
struct Texture : Image {
    /// As the source has it, unless that holds raw pixels.
    Bytes encoded;
    /// Empty for one that lies inside the model's file.
    std::string file;
};

/// What a model has to do with files besides its own. The paths are full, and in UTF-8.
struct ModelFiles {
    /// The folders that it may read from besides its own.
    std::vector<std::string> assets;
    /// The files that it was read from: buffers and material libraries, and images.
    std::vector<std::string> data;
    std::vector<std::string> images;
    /// Whether it names a texture or material that it may not read.
    bool reaches_outside = false;
};

/// A row of a VRM's humanoid table, under VRM 1.0's names, such as "leftThumbMetacarpal".
struct HumanoidBone {
    std::string role;
    NodeIndex node = 0;
};

struct Model {
    /// Parents come before their children.
    std::vector<Node> nodes;
    std::vector<Mesh> meshes;
    std::vector<Material> materials;
    std::vector<Texture> textures;
    std::vector<HumanoidBone> humanoid_bones;
    std::vector<Animation> animations;
    /// Problems that did not stop the import, such as a missing texture.
    std::vector<std::string> notes;
    /// What a file other than glTF holds and a Model does not, such as "animations".
    std::vector<std::string> left_behind;
    ModelFiles files;
};

/// Each node's saved pose, in model space.
std::vector<glm::mat4> rest_pose(const Model& model);
std::vector<std::vector<NodeIndex>> children_by_node(const Model& model);
bool is_ancestor(const Model& model, NodeIndex ancestor, NodeIndex node);

inline glm::vec3 bind_position(const Model& model, NodeIndex node) {
    return model.nodes[node].bind[3];
}

/// An engine makes bones of the plain nodes between two bones.
void link_bones(Model& model);

/// Collects any number of influences on a vertex and keeps the four heaviest.
void add_influence(Vertex& vertex, NodeIndex node, float weight);
void normalize_weights(Vertex& vertex);

} // namespace handscope
