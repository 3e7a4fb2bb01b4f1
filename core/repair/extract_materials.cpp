#include "core/repair/extract_materials.hpp"

#include "core/gltf/materials.hpp"
#include "core/gltf/pruning.hpp"

#include <set>

namespace handscope {

namespace {

using gltf::elements;
using gltf::Json;

bool any_primitive_has(const Json& json, const char* pointer) {
    return std::ranges::any_of(elements(json, "meshes"), [&](const Json& mesh) {
        return std::ranges::any_of(elements(mesh, "primitives"),
                                   [&](const Json& primitive) { return gltf::find(primitive, pointer) != nullptr; });
    });
}

/// Returns whether a texture had to go, as its coordinates are not the hand's.
bool fit_to_one_uv_set(const Json& json, Json& material) {
    const Json* shown = gltf::shown_texture(json, material);
    const gltf::TextureMapping baked = shown != nullptr ? gltf::mapping_of(*shown) : gltf::TextureMapping{};
    bool has_lost_one = false;
    gltf::visit_textures(material, [&](Json& texture) {
        const gltf::TextureMapping mapping = gltf::mapping_of(texture);
        if (mapping.set != baked.set || (mapping != baked && !baked.transform.empty())) {
            texture = nullptr;
            has_lost_one = true;
            return;
        }
        texture.erase("texCoord");
        gltf::take_extension(texture, gltf::texture_transform);
        if (mapping != baked) {
            texture["extensions"][gltf::texture_transform] = mapping.transform;
        }
    });
    return has_lost_one;
}

} // namespace

void keep_only_materials(Json& json, const Model& hand, std::vector<std::string>& left_behind) {
    std::set<std::size_t> materials;
    for (const Mesh& mesh : hand.meshes) {
        if (mesh.gltf_material) {
            materials.insert(*mesh.gltf_material);
        }
    }
    bool has_lost_textures = false;
    for (const std::size_t material : materials) {
        has_lost_textures |= fit_to_one_uv_set(json, json.at("materials").at(material));
    }
    for (const auto& [is_lost, what] : {std::pair{!elements(json, "animations").empty(), "animations"},
                                        {any_primitive_has(json, "/targets/0"), "morph targets"},
                                        {any_primitive_has(json, "/attributes/COLOR_0"), "vertex colours"},
                                        {any_primitive_has(json, "/attributes/TEXCOORD_1"), "further UV sets"},
                                        {has_lost_textures, "textures that are mapped unlike the base colour"}}) {
        if (is_lost) {
            left_behind.emplace_back(what);
        }
    }
    gltf::keep_only(json, {"asset", "materials", "textures", "images", "samplers", "bufferViews", "extensionsUsed",
                           "extensionsRequired"});
    for (const std::string& name : json.value("extensionsUsed", std::vector<std::string>{})) {
        if (!name.contains("_materials_") && !name.contains("_texture_")) {
            gltf::forget_extension(json, name);
        }
    }
}

} // namespace handscope
