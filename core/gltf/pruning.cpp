#include "core/gltf/pruning.hpp"

namespace handscope::gltf {

namespace {

using Visitor = std::function<void(Json&)>;

/// The numbers under that key, at any depth.
void visit_members(Json& value, std::string_view wanted, const Visitor& visit) {
    if (!value.is_structured()) {
        return;
    }
    for (const auto& [key, member] : value.items()) {
        if (key == wanted && member.is_number()) {
            visit(member);
        } else if (key != "extras") {
            visit_members(member, wanted, visit);
        }
    }
}

void visit_accessor_references(Json& json, const Visitor& visit) {
    const auto visit_at = [&](Json& object, const char* pointer) {
        if (Json* found = find(object, pointer)) {
            // Iterating a JSON number yields the number itself.
            for (Json& reference : *found) {
                visit(reference);
            }
        }
    };
    for (Json& mesh : elements(json, "meshes")) {
        for (Json& primitive : elements(mesh, "primitives")) {
            visit_at(primitive, "/attributes");
            visit_at(primitive, "/indices");
            visit_at(primitive, "/extensions/CESIUM_primitive_outline/indices");
            for (Json& target : elements(primitive, "targets")) {
                visit_at(target, "");
            }
        }
    }
    for (Json& skin : elements(json, "skins")) {
        visit_at(skin, "/inverseBindMatrices");
    }
    for (Json& node : elements(json, "nodes")) {
        visit_at(node, "/extensions/EXT_mesh_gpu_instancing/attributes");
    }
    for (Json& animation : elements(json, "animations")) {
        for (Json& sampler : elements(animation, "samplers")) {
            visit_at(sampler, "/input");
            visit_at(sampler, "/output");
        }
    }
}

void keep_referenced(Json& json, const char* array,
                     const std::function<void(Json&, const Visitor&)>& visit_references) {
    const Json all = std::exchange(json[array], nullptr);
    std::map<std::size_t, std::size_t> renumbered;
    Json kept = Json::array();
    visit_references(json, [&](Json& reference) {
        const auto [entry, is_new] = renumbered.try_emplace(reference.get<std::size_t>(), kept.size());
        if (is_new) {
            kept.push_back(all.at(entry->first));
        }
        reference = entry->second;
    });
    json[array] = std::move(kept);
}

} // namespace

void drop_unused_data(Json& json) {
    keep_referenced(json, "accessors", visit_accessor_references);
    keep_referenced(json, "bufferViews",
                    [](Json& all, const Visitor& visit) { visit_members(all, "bufferView", visit); });
}

void drop_unused_materials(Json& json) {
    const auto keep_named_in = [&](const char* users, const char* key, const char* array) {
        keep_referenced(json, array, [&](Json& all, const Visitor& visit) {
            for (Json& user : elements(all, users)) {
                visit_members(user, key, visit);
            }
        });
    };
    keep_named_in("meshes", "material", "materials");
    keep_referenced(json, "textures", [](Json& all, const Visitor& visit) {
        visit_textures(all.at("materials"), [&](Json& texture) { visit(texture["index"]); });
    });
    keep_named_in("textures", "source", "images");
    keep_named_in("textures", "sampler", "samplers");
}

void visit_textures(Json& material, const Visitor& visit) {
    for (auto member = material.begin(); material.is_structured() && member != material.end();) {
        const bool is_texture = material.is_object() && member.key().ends_with("Texture") && member->contains("index");
        if (is_texture) {
            visit(*member);
        } else if (material.is_array() || member.key() != "extras") {
            visit_textures(*member, visit);
        }
        member = is_texture && member->is_null() ? material.erase(member) : std::next(member);
    }
}

} // namespace handscope::gltf
