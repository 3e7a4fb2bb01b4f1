#include "core/import/gltf_bridge.hpp"

#include "core/base/error.hpp"

#include <charconv>
#include <set>

namespace handscope {

namespace {

using gltf::elements;
using gltf::Json;
using gltf::keep_only;

std::optional<std::size_t> index_from_name(const std::string& name) {
    std::size_t index = 0;
    const bool parsed = std::from_chars(name.data(), name.data() + name.size(), index).ec == std::errc{};
    return parsed ? std::optional{index} : std::nullopt;
}

/// Also refuses what would send Assimp's recursion in circles or too deep.
Json root_nodes(const Json& json) {
    const auto nodes = elements(json, "nodes");
    if (nodes.size() > most_nodes) {
        fail("it has {} nodes, and the limit is {}", nodes.size(), most_nodes);
    }
    std::vector<std::optional<std::size_t>> parents(nodes.size());
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        for (const std::size_t child : elements(nodes[index], "children")) {
            if (child >= nodes.size() || std::exchange(parents[child], index)) {
                fail("node {} lists a child that is missing or has another parent", index);
            }
        }
    }
    Json roots = Json::array();
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        std::size_t depth = 0;
        for (auto above = parents[index]; above; above = parents[*above]) {
            if (++depth >= deepest_node) {
                fail("its nodes form a loop, or are nested more than {} deep", deepest_node);
            }
        }
        if (depth == 0) {
            roots.push_back(index);
        }
    }
    return roots;
}

void simplify_nodes(gltf::Document& document) {
    Json& json = document.json;
    const Json roots = root_nodes(json);
    const auto scenes = elements(json, "scenes");
    const auto scene = json.value("scene", std::size_t{0});
    const Json shown = scene < scenes.size() ? scenes[scene].value("nodes", roots) : roots;
    json["scenes"] = Json::array({{{"nodes", shown}}});
    json["scene"] = 0;
    std::set<std::size_t> used_meshes;
    std::size_t index = 0;
    for (Json& node : elements(json, "nodes")) {
        keep_only(node, {"children", "mesh", "skin", "matrix", "translation", "rotation", "scale"});
        node["name"] = std::to_string(index++);
        // Assimp stores a skin on the mesh, so two nodes cannot share one.
        if (node.contains("mesh") && !used_meshes.insert(node["mesh"].get<std::size_t>()).second) {
            node["mesh"] = document.add("meshes", json.at("meshes").at(node["mesh"].get<std::size_t>()));
        }
    }
}

void simplify_materials(Json& json) {
    for (Json& texture : elements(json, "textures")) {
        if (const Json* webp = gltf::find(texture, "/extensions/EXT_texture_webp/source")) {
            texture["source"] = *webp;
        }
        keep_only(texture, {"source"});
    }
    const auto is_loaded = [&](const Json& reference) {
        const Json& texture = json.at("textures").at(reference.at("index").get<std::size_t>());
        return texture.contains("source") &&
               json.at("images").at(texture["source"].get<std::size_t>()).contains("bufferView");
    };
    std::size_t index = 0;
    for (Json& material : elements(json, "materials")) {
        keep_only(material, {"pbrMetallicRoughness", "alphaMode", "alphaCutoff"});
        material["name"] = std::to_string(index++);
        if (Json* surface = gltf::find(material, "/pbrMetallicRoughness")) {
            const bool textured = surface->contains("baseColorTexture") && is_loaded((*surface)["baseColorTexture"]);
            keep_only(*surface, {"baseColorFactor", textured ? "baseColorTexture" : ""});
        }
    }
}

std::map<std::string, std::size_t> humanoid_table(const Json& json) {
    std::map<std::string, std::size_t> table;
    if (const Json* bones = gltf::find(json, "/extensions/VRMC_vrm/humanoid/humanBones")) {
        for (const auto& [role, bone] : bones->items()) {
            table[role] = bone.value("node", most_nodes);
        }
    } else if (const Json* list = gltf::find(json, "/extensions/VRM/humanoid/humanBones")) {
        for (const Json& bone : *list) {
            std::string role = bone.value("bone", "");
            // VRM 0.x calls the thumb's metacarpal its proximal.
            for (const auto& [old_name, name] :
                 {std::pair{"ThumbProximal", "ThumbMetacarpal"}, {"ThumbIntermediate", "ThumbProximal"}}) {
                role = role.ends_with(old_name) ? role.substr(0, role.find(old_name)) + name : role;
            }
            table[role] = bone.value("node", most_nodes);
        }
    }
    return table;
}

} // namespace

std::string simplified_for_assimp(gltf::Document document) {
    Json& json = document.json;
    keep_only(json, {"asset", "scene", "scenes", "nodes", "meshes", "skins", "materials", "textures", "images",
                     "accessors", "bufferViews"});
    json["extensionsUsed"] = Json::array({"KHR_texture_transform"});
    for (Json& mesh : elements(json, "meshes")) {
        keep_only(mesh, {"name", "primitives"});
        for (Json& primitive : elements(mesh, "primitives")) {
            keep_only(primitive, {"attributes", "indices", "material", "mode"});
        }
    }
    for (const Json& accessor : elements(json, "accessors")) {
        if (accessor.at("count").get<std::size_t>() > 6 * most_vertices) {
            fail("an accessor has more than {} elements", 6 * most_vertices);
        }
    }
    for (Json& skin : elements(json, "skins")) {
        // They are optional, but Assimp crashes without them.
        if (!skin.contains("inverseBindMatrices")) {
            const std::vector<glm::mat4> identities(skin.at("joints").size(), glm::mat4{1});
            skin["inverseBindMatrices"] =
                document.add("accessors", document.store(std::as_bytes(std::span{identities}), gltf::Component::f32,
                                                         "MAT4", gltf::Usage::other));
        }
    }
    simplify_nodes(document);
    simplify_materials(json);
    return document.to_glb();
}

void restore_from_gltf(const Json& json, Model& model) {
    std::map<std::size_t, NodeIndex> by_gltf_index;
    for (NodeIndex index = 0; index < model.nodes.size(); ++index) {
        Node& node = model.nodes[index];
        node.gltf_index = index_from_name(node.name);
        node.name = "Scene";
        if (node.gltf_index) {
            node.name = json.at("nodes").at(*node.gltf_index).value("name", "");
            node.name = node.name.empty() ? fmt::format("Node{}", *node.gltf_index) : node.name;
            by_gltf_index[*node.gltf_index] = index;
        }
    }
    for (const Json& skin : elements(json, "skins")) {
        for (const std::size_t joint : elements(skin, "joints")) {
            if (by_gltf_index.contains(joint)) {
                model.nodes[by_gltf_index[joint]].is_bone = true;
            }
        }
    }
    for (const auto& [role, node] : humanoid_table(json)) {
        if (by_gltf_index.contains(node)) {
            model.humanoid_bones.push_back({role, by_gltf_index[node]});
        }
    }
    for (Mesh& mesh : model.meshes) {
        mesh.gltf_material = index_from_name(model.materials[mesh.material].name);
    }
}

} // namespace handscope
