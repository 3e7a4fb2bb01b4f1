#include "core/gltf/mesh_edits.hpp"

#include "core/model/transform.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <numeric>
#include <set>

namespace handscope::gltf {

namespace {

std::string type_of(const Document& document, std::size_t accessor) {
    return document.json.at("accessors").at(accessor).at("type");
}

/// Calls `change` on the first three components of each element.
template <class Change>
void change_vectors(std::vector<float>& values, std::size_t width, Change change) {
    for (std::size_t at = 0; width >= 3 && at < values.size(); at += width) {
        const glm::vec3 vector = change(glm::make_vec3(&values[at]));
        std::copy_n(glm::value_ptr(vector), 3, &values[at]);
    }
}

void replace(Document& document, std::size_t accessor, const std::vector<float>& values) {
    Json stored = document.store(values, type_of(document, accessor), Usage::vertices);
    document.json["accessors"][accessor] = std::move(stored);
}

void tidy_directions(Document& document, std::size_t accessor) {
    std::vector<float> values = document.read(accessor);
    bool is_off = false;
    change_vectors(values, components_in(type_of(document, accessor)), [&](const glm::vec3& direction) {
        is_off = is_off || !(std::abs(glm::length(direction) - 1) < 4e-4F);
        return is_finite(glm::normalize(direction)) ? glm::normalize(direction) : glm::vec3{0, 1, 0};
    });
    if (is_off) {
        replace(document, accessor, values);
    }
}

void tidy_weights(Document& document, std::size_t joints_accessor, std::size_t weights_accessor) {
    const std::vector<std::uint32_t> read_joints = document.read_integers(joints_accessor);
    std::vector<float> weights = document.read(weights_accessor);
    if (read_joints.size() != weights.size() || type_of(document, weights_accessor) != "VEC4") {
        return;
    }
    std::vector<std::uint16_t> joints(weights.size());
    bool is_off = false;
    for (std::size_t vertex = 0; vertex < weights.size(); vertex += 4) {
        const std::span<float> shares = std::span{weights}.subspan(vertex, 4);
        const float sum = std::accumulate(shares.begin(), shares.end(), 0.0F);
        is_off = is_off || !(std::abs(sum - 1) < 3e-7F);
        for (std::size_t slot = 0; slot < 4; ++slot) {
            shares[slot] = sum > 0 ? shares[slot] / sum : slot == 0 ? 1.0F : 0.0F;
            joints[vertex + slot] = shares[slot] > 0 ? static_cast<std::uint16_t>(read_joints[vertex + slot]) : 0;
            for (std::size_t earlier = 0; earlier < slot; ++earlier) {
                if (shares[slot] > 0 && shares[earlier] > 0 && joints[vertex + earlier] == joints[vertex + slot]) {
                    shares[earlier] += std::exchange(shares[slot], 0.0F);
                    joints[vertex + slot] = 0;
                    is_off = true;
                }
            }
        }
    }
    if (is_off) {
        replace(document, weights_accessor, weights);
        Json stored = document.store(std::as_bytes(std::span{joints}), Component::u16, "VEC4", Usage::vertices);
        document.json["accessors"][joints_accessor] = std::move(stored);
    }
}

void refresh_bounds(Document& document, std::size_t accessor) {
    Document scratch;
    const Json bounds = scratch.store(document.read(accessor), type_of(document, accessor), Usage::other);
    if (bounds.contains("min")) {
        document.json["accessors"][accessor].update({{"min", bounds["min"]}, {"max", bounds["max"]}});
    }
}

void drop_empty_lists(Json& object) {
    std::erase_if(object.get_ref<Json::object_t&>(),
                  [](const auto& member) { return member.second.is_array() && member.second.empty(); });
}

} // namespace

MeshTransformer::MeshTransformer(Document& document, const glm::mat4& matrix) : document_{document}, matrix_{matrix} {}

void MeshTransformer::transform_attributes(Json& attributes, bool are_offsets) {
    const glm::mat3 linear{matrix_};
    const float size = std::cbrt(std::abs(glm::determinant(linear)));
    for (const auto& [name, reference] : attributes.items()) {
        if (name != "POSITION" && name != "NORMAL" && name != "TANGENT") {
            continue;
        }
        const std::size_t accessor = reference;
        if (!transformed_.contains(accessor)) {
            const glm::mat3 turn = name == "POSITION" ? linear
                                   : name == "NORMAL" ? glm::transpose(glm::inverse(linear)) * size
                                                      : linear / size;
            const glm::vec3 shift = name == "POSITION" && !are_offsets ? glm::vec3{matrix_[3]} : glm::vec3{0};
            const std::string type = type_of(document_, accessor);
            std::vector<float> values = document_.read(accessor);
            change_vectors(values, components_in(type), [&](const glm::vec3& vector) { return turn * vector + shift; });
            for (std::size_t handedness = 3; type == "VEC4" && is_mirrored(matrix_) && handedness < values.size();
                 handedness += 4) {
                values[handedness] = -values[handedness];
            }
            transformed_[accessor] = document_.add("accessors", document_.store(values, type, Usage::vertices));
        }
        reference = transformed_[accessor];
    }
}

void MeshTransformer::flip_winding(Json& primitive) {
    constexpr int triangles = 4;
    constexpr int strip = 5;
    const int mode = primitive.value("mode", triangles);
    if (mode < triangles || !primitive.at("attributes").contains("POSITION")) {
        return;
    }
    std::vector<std::uint32_t> indices;
    if (primitive.contains("indices")) {
        indices = document_.read_integers(primitive["indices"]);
    } else {
        indices.resize(
            document_.json.at("accessors").at(primitive["attributes"]["POSITION"].get<std::size_t>()).at("count"));
        std::ranges::iota(indices, 0U);
    }
    if (mode == strip) {
        indices.insert(indices.begin(), indices.front());
    } else {
        std::reverse(indices.begin() + (mode == triangles ? 0 : 1), indices.end());
    }
    primitive["indices"] = document_.add(
        "accessors", document_.store(std::as_bytes(std::span{indices}), Component::u32, "SCALAR", Usage::indices));
}

void MeshTransformer::transform(std::size_t mesh, bool flip) {
    for (Json& primitive : elements(document_.json.at("meshes").at(mesh), "primitives")) {
        transform_attributes(primitive.at("attributes"), false);
        for (Json& target : elements(primitive, "targets")) {
            transform_attributes(target, true);
        }
        if (flip) {
            flip_winding(primitive);
        }
    }
}

void tidy(Document& document) {
    std::set<std::size_t> seen;
    const auto first_sight = [&](const Json& attributes, const char* name) {
        return attributes.contains(name) && seen.insert(attributes[name].get<std::size_t>()).second;
    };
    for (Json& mesh : elements(document.json, "meshes")) {
        drop_empty_lists(mesh);
        for (Json& primitive : elements(mesh, "primitives")) {
            drop_empty_lists(primitive);
            const Json& attributes = primitive.at("attributes");
            for (const char* name : {"NORMAL", "TANGENT"}) {
                if (first_sight(attributes, name)) {
                    tidy_directions(document, attributes[name]);
                }
            }
            if (attributes.contains("JOINTS_0") && !attributes.contains("WEIGHTS_1") &&
                first_sight(attributes, "WEIGHTS_0")) {
                tidy_weights(document, attributes["JOINTS_0"], attributes["WEIGHTS_0"]);
            }
            if (first_sight(attributes, "POSITION")) {
                refresh_bounds(document, attributes["POSITION"]);
            }
            for (const Json& target : elements(primitive, "targets")) {
                if (first_sight(target, "POSITION")) {
                    refresh_bounds(document, target["POSITION"]);
                }
            }
        }
    }
    std::ranges::for_each(elements(document.json, "nodes"), drop_empty_lists);
}

} // namespace handscope::gltf
