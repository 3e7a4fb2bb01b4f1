#include "core/gltf/document.hpp"

#include "core/gltf/pruning.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <array>
#include <bit>

namespace handscope::gltf {

namespace {

constexpr std::size_t padded(std::size_t size) {
    return (size + 3) / 4 * 4;
}

void append_words(std::string& glb, std::initializer_list<std::size_t> words) {
    for (const std::size_t word : words) {
        glb.append(std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(word)).data(), 4);
    }
}

} // namespace

std::span<const std::byte> Document::view_bytes(std::size_t view) const {
    const Json& range = json.at("bufferViews").at(view);
    return std::span{binary}.subspan(range.at("byteOffset"), range.at("byteLength"));
}

std::size_t Document::add_view(std::span<const std::byte> bytes, Usage usage) {
    binary.resize(padded(binary.size()));
    Json view{{"buffer", 0}, {"byteOffset", binary.size()}, {"byteLength", bytes.size()}};
    if (usage != Usage::other) {
        view["target"] = usage;
    }
    binary.insert(binary.end(), bytes.begin(), bytes.end());
    return add("bufferViews", std::move(view));
}

std::size_t Document::add(const char* array, Json element) {
    json[array].push_back(std::move(element));
    return json[array].size() - 1;
}

std::string Document::to_glb() const {
    Json out = json;
    drop_unused_data(out);
    std::vector<std::string_view> views;
    std::size_t data_size = 0;
    for (Json& view : out["bufferViews"]) {
        views.push_back(as_text(binary).substr(view.at("byteOffset"), view.at("byteLength")));
        view["byteOffset"] = std::exchange(data_size, data_size + padded(views.back().size()));
    }
    out["buffers"] = data_size == 0 ? Json::array() : Json::array({{{"byteLength", data_size}}});
    // glTF forbids empty top-level arrays.
    std::erase_if(out.get_ref<Json::object_t&>(), [](const auto& member) { return member.second.empty(); });

    std::string text = out.dump(-1, ' ', false, Json::error_handler_t::replace);
    text.resize(padded(text.size()), ' ');
    const std::size_t size = 20 + text.size() + (data_size == 0 ? 0 : 8 + data_size);
    if (size > std::numeric_limits<std::uint32_t>::max()) {
        fail("it would be larger than the 4 GiB that a GLB can hold");
    }
    std::string glb = "glTF";
    glb.reserve(size);
    append_words(glb, {2, size, text.size()});
    glb.append("JSON").append(text);
    if (data_size > 0) {
        append_words(glb, {data_size});
        glb.append("BIN", 4);
        for (const std::string_view view : views) {
            glb.append(view).resize(padded(glb.size()));
        }
    }
    return glb;
}

Transform local_transform(const Json& node) {
    if (node.contains("matrix")) {
        return decompose(glm::make_mat4(node["matrix"].get<std::array<float, 16>>().data()));
    }
    const auto t = node.value("translation", std::array<float, 3>{});
    const auto r = node.value("rotation", std::array<float, 4>{0, 0, 0, 1});
    const auto s = node.value("scale", std::array<float, 3>{1, 1, 1});
    return {{{t[0], t[1], t[2]}, glm::normalize(glm::quat::wxyz(r[3], r[0], r[1], r[2]))}, {s[0], s[1], s[2]}};
}

void set_local_matrix(Json& node, const glm::mat4& matrix) {
    const auto [pose, scale] = decompose(matrix);
    node.erase("matrix");
    node.erase("translation");
    node.erase("rotation");
    node.erase("scale");
    if (glm::length(pose.position) > 1e-7F) {
        node["translation"] = {pose.position.x, pose.position.y, pose.position.z};
    }
    if (angle_between(pose.orientation, no_rotation) > 1e-6F) {
        const glm::quat q = pose.orientation;
        node["rotation"] = {std::min(q.x, 1.0F), std::min(q.y, 1.0F), std::min(q.z, 1.0F), std::min(q.w, 1.0F)};
    }
    if (glm::distance(scale, glm::vec3{1}) > 1e-5F) {
        node["scale"] = {scale.x, scale.y, scale.z};
    }
}

} // namespace handscope::gltf
