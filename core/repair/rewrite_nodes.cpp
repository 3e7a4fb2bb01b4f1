#include "core/repair/rewrite.hpp"

namespace handscope {

using gltf::elements;
using gltf::Json;

namespace {

void erase_from(Json& object, const char* list, std::size_t value) {
    if (object.contains(list)) {
        std::erase(object[list].get_ref<Json::array_t&>(), Json(value));
        if (object[list].empty()) {
            object.erase(list);
        }
    }
}

} // namespace

Rewrite::Rewrite(gltf::Document& document, const Model& source, const RepairPlan& plan)
    : document_{document}, source_{source}, plan_{plan} {
    for (NodeIndex node = 0; node < plan.nodes.size(); ++node) {
        gltf_indices_.push_back(node < source.nodes.size() ? source.nodes[node].gltf_index
                                                           : document.add("nodes", Json::object()));
        if (gltf_indices_.back()) {
            by_gltf_index_[*gltf_indices_.back()] = node;
        }
    }
}

std::size_t Rewrite::holder_for(NodeIndex node) {
    if (!holders_.contains(node)) {
        Json holder{{"name", plan_.nodes[node].name + "Attachment"}};
        gltf::set_local_matrix(holder, affine_inverse(plan_.nodes[node].correction));
        holders_[node] = document_.add("nodes", holder);
        document_.json["nodes"][*gltf_indices_[node]]["children"].push_back(holders_[node]);
    }
    return holders_[node];
}

void Rewrite::keep_attachments_in_place(NodeIndex node) {
    Json& json = document_.json;
    const std::size_t index = *gltf_indices_[node];
    const auto move = [&](const char* key) {
        if (json["nodes"][index].contains(key)) {
            const std::size_t holder = holder_for(node);
            json["nodes"][holder][key] = json["nodes"][index][key];
            json["nodes"][index].erase(key);
        }
    };
    const auto redirect = [&](Json& user) {
        if (user.contains("node") && user["node"] == index) {
            user["node"] = holder_for(node);
        }
    };
    move("camera");
    if (json["nodes"][index].contains("mesh") && !json["nodes"][index].contains("skin")) {
        move("mesh");
        move("weights");
        for (Json& animation : elements(json, "animations")) {
            for (Json& channel : elements(animation, "channels")) {
                if (channel.at("target").at("path") == "weights") {
                    redirect(channel["target"]);
                }
            }
        }
    }
}

void Rewrite::nodes() {
    Json& json = document_.json;
    if (elements(json, "scenes").empty()) {
        json["scene"] = document_.add("scenes", Json::object());
    }
    const std::size_t scene = std::min(json.value("scene", std::size_t{0}), json["scenes"].size() - 1);
    const auto index_of = [&](std::optional<NodeIndex> node) { return node ? gltf_indices_[*node] : std::nullopt; };
    for (const auto& [index, node] : by_gltf_index_) {
        const PlannedNode& planned = plan_.nodes[node];
        const bool is_new = node >= source_.nodes.size();
        if (is_new || planned.name != source_.nodes[node].name) {
            json["nodes"][index]["name"] = planned.name;
        }
        gltf::set_local_matrix(json["nodes"][index], plan_.local(node));

        const auto parent = index_of(planned.parent);
        const auto old_parent = is_new ? std::nullopt : index_of(source_.nodes[node].parent);
        if (parent != old_parent && old_parent) {
            erase_from(json["nodes"][*old_parent], "children", index);
        }
        for (Json& any_scene : parent ? elements(json, "scenes") : std::span<Json>{}) {
            erase_from(any_scene, "nodes", index);
        }
        Json& siblings = parent ? json["nodes"][*parent]["children"] : json["scenes"][scene]["nodes"];
        if (siblings.is_null() || !std::ranges::contains(siblings.get_ref<Json::array_t&>(), Json(index))) {
            siblings.push_back(index);
        }
        if (!is_new && !nearly_equal(planned.correction, glm::mat4{1})) {
            keep_attachments_in_place(node);
        }
    }
}

} // namespace handscope
