#include "core/import/gltf_bridge.hpp"

#include "core/gltf/materials.hpp"
#include "core/gltf/validation.hpp"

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

void simplify_nodes(gltf::Document& document) {
    Json& json = document.json;
    const std::vector<std::size_t> roots = gltf::root_nodes(json);
    const auto scenes = elements(json, "scenes");
    const auto scene = json.value("scene", std::size_t{0});
    auto shown = scene < scenes.size() ? scenes[scene].value("nodes", roots) : roots;
    std::set<std::size_t> seen;
    // Some exporters list children among the roots too.
    std::erase_if(
        shown, [&](std::size_t node) { return !std::ranges::binary_search(roots, node) || !seen.insert(node).second; });
    if (shown.empty()) {
        shown = roots;
    }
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

/// Leaves the attributes that a Model holds, with the base colour's UV set as the only one.
void simplify_primitive(const Json& json, Json& primitive) {
    keep_only(primitive, {"attributes", "indices", "material", "mode"});
    const Json* texture =
        primitive.contains("material")
            ? gltf::shown_texture(json, json.at("materials").at(primitive["material"].get<std::size_t>()))
            : nullptr;
    const Json source = std::exchange(primitive.at("attributes"), Json::object());
    const auto keep = [&](const std::string& name, const std::string& as) {
        if (source.contains(name)) {
            primitive["attributes"][as] = source[name];
        }
    };
    keep("POSITION", "POSITION");
    keep("NORMAL", "NORMAL");
    keep(fmt::format("TEXCOORD_{}", texture != nullptr ? gltf::mapping_of(*texture).set : 0), "TEXCOORD_0");
    for (int set = 0;; ++set) {
        const std::string joints = fmt::format("JOINTS_{}", set);
        const std::string weights = fmt::format("WEIGHTS_{}", set);
        if (!source.contains(joints) || !source.contains(weights)) {
            return;
        }
        keep(joints, joints);
        keep(weights, weights);
    }
}

void simplify_materials(Json& json) {
    std::size_t index = 0;
    for (Json& material : elements(json, "materials")) {
        const Json* texture = gltf::shown_texture(json, material);
        Json surface = material.value("pbrMetallicRoughness", Json::object());
        keep_only(surface, {"baseColorFactor"});
        if (texture != nullptr) {
            surface["baseColorTexture"] = {{"index", texture->at("index")}};
        }
        keep_only(material, {"alphaMode", "alphaCutoff"});
        material.update({{"name", std::to_string(index++)}, {"pbrMetallicRoughness", surface}});
    }
    for (Json& texture : elements(json, "textures")) {
        const Json* source = gltf::image_of(texture);
        texture = source != nullptr ? Json{{"source", *source}} : Json::object();
    }
    for (Json& image : elements(json, "images")) {
        keep_only(image, {"bufferView"});
        // We tell the type from the content. Assimp only needs one that is well-formed.
        image["mimeType"] = "image/png";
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
                if (role.ends_with(old_name)) {
                    role = role.substr(0, role.find(old_name)) + name;
                }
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

    for (Json& mesh : elements(json, "meshes")) {
        keep_only(mesh, {"name", "primitives"});
        mesh.emplace("primitives", Json::array());
        std::erase_if(mesh["primitives"].get_ref<Json::array_t&>(),
                      [](const Json& primitive) { return !primitive.at("attributes").contains("POSITION"); });
        for (Json& primitive : elements(mesh, "primitives")) {
            simplify_primitive(json, primitive);
        }
    }
    for (Json& skin : elements(json, "skins")) {
        // Inverse bind matrices are optional, but Assimp crashes without them.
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
            if (node.name.empty()) {
                node.name = fmt::format("Node{}", *node.gltf_index);
            }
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
        // Assimp's own step turns and scales about the texture's centre, and glTF about its corner.
        if (const Json* texture = mesh.gltf_material
                                      ? gltf::shown_texture(json, json.at("materials").at(*mesh.gltf_material))
                                      : nullptr) {
            const glm::mat3x2 matrix = gltf::mapping_of(*texture).matrix();
            for (Vertex& vertex : mesh.vertices) {
                vertex.uv = matrix * glm::vec3{vertex.uv, 1};
            }
        }
    }
}

} // namespace handscope
