#include "core/gltf/document.hpp"

#include "core/base/error.hpp"
#include "core/model/model.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <cstring>
#include <functional>

namespace handscope::gltf {

namespace {

constexpr std::size_t padded(std::size_t size) {
    return (size + 3) / 4 * 4;
}

/// `count` elements of `width` components each, `stride` bytes apart.
struct Layout {
    std::size_t count = 0;
    std::size_t width = 0;
    std::size_t stride = 0;
    bool normalized = false;
};

template <class Stored>
std::vector<float> unpack_as(std::span<const std::byte> bytes, const Layout& layout) {
    const float divisor = layout.normalized ? static_cast<float>(std::numeric_limits<Stored>::max()) : 1.0F;
    std::vector<float> values;
    values.reserve(layout.count * layout.width);
    for (std::size_t element = 0; element < layout.count; ++element) {
        for (std::size_t part = 0; part < layout.width; ++part) {
            Stored stored{};
            std::memcpy(&stored, &bytes[element * layout.stride + part * sizeof stored], sizeof stored);
            const float value = static_cast<float>(stored) / divisor;
            values.push_back(layout.normalized ? std::max(value, -1.0F) : value);
        }
    }
    return values;
}

std::vector<float> unpack(const Document& document, const Json& source, Component component, Layout layout) {
    const auto view = source.at("bufferView").get<std::size_t>();
    const std::span<const std::byte> bytes = document.view_bytes(view);
    const auto offset = source.value("byteOffset", std::size_t{0});
    const std::size_t element_size = layout.width * size_of(component);
    layout.stride = document.json["bufferViews"][view].value("byteStride", element_size);
    if (layout.count == 0 || layout.stride > 256 || offset > bytes.size() ||
        (layout.count - 1) * layout.stride + element_size > bytes.size() - offset) {
        fail("an accessor runs past the end of buffer view {}", view);
    }
    switch (component) {
    case Component::i8: return unpack_as<std::int8_t>(bytes.subspan(offset), layout);
    case Component::u8: return unpack_as<std::uint8_t>(bytes.subspan(offset), layout);
    case Component::i16: return unpack_as<std::int16_t>(bytes.subspan(offset), layout);
    case Component::u16: return unpack_as<std::uint16_t>(bytes.subspan(offset), layout);
    case Component::u32: return unpack_as<std::uint32_t>(bytes.subspan(offset), layout);
    case Component::f32: break;
    }
    layout.normalized = false;
    return unpack_as<float>(bytes.subspan(offset), layout);
}

using Visitor = std::function<void(Json&)>;

void visit_view_references(Json& value, const Visitor& visit) {
    if (!value.is_structured()) {
        return;
    }
    for (const auto& [key, member] : value.items()) {
        if (key == "bufferView" && member.is_number_unsigned()) {
            visit(member);
        } else if (key != "extras") {
            visit_view_references(member, visit);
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

void keep_referenced(Json& json, const char* array, void (*visit_references)(Json&, const Visitor&)) {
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

std::vector<float> Document::read(std::size_t accessor) const {
    const Json& source = json.at("accessors").at(accessor);
    const Component component = source.at("componentType");
    Layout layout{.count = source.at("count"),
                  .width = components_in(source.at("type").get<std::string>()),
                  .normalized = source.value("normalized", false)};
    if (layout.count > most_vertices) {
        fail("accessor {} has more than {} elements", accessor, most_vertices);
    }
    std::vector<float> values = source.contains("bufferView") ? unpack(*this, source, component, layout)
                                                              : std::vector<float>(layout.count * layout.width);
    if (const Json* sparse = find(source, "/sparse")) {
        const std::size_t count = layout.count;
        layout.count = std::min(count, sparse->at("count").get<std::size_t>());
        const Json& indices = sparse->at("indices");
        const auto places = unpack(*this, indices, indices.at("componentType"), {.count = layout.count, .width = 1});
        const auto changes = unpack(*this, sparse->at("values"), component, layout);
        for (std::size_t i = 0; i < places.size(); ++i) {
            if (!(places[i] >= 0 && places[i] < static_cast<float>(count))) {
                fail("accessor {} has a sparse index out of range", accessor);
            }
            std::copy_n(&changes[i * layout.width], layout.width,
                        &values[static_cast<std::size_t>(places[i]) * layout.width]);
        }
    }
    return values;
}

Json Document::store(std::span<const std::byte> bytes, Component component, std::string_view type, Usage usage) {
    return {{"bufferView", add_view(bytes, usage)},
            {"componentType", component},
            {"type", type},
            {"count", bytes.size() / size_of(component) / components_in(type)}};
}

Json Document::store(std::span<const float> values, std::string_view type, Usage usage) {
    Json accessor = store(std::as_bytes(values), Component::f32, type, usage);
    const std::size_t width = components_in(type);
    if (width == 1 || width == 3) {
        std::vector<float> least(width, std::numeric_limits<float>::max());
        std::vector<float> most(width, std::numeric_limits<float>::lowest());
        for (std::size_t i = 0; i < values.size(); ++i) {
            least[i % width] = std::min(least[i % width], values[i]);
            most[i % width] = std::max(most[i % width], values[i]);
        }
        accessor["min"] = least;
        accessor["max"] = most;
    }
    return accessor;
}

std::size_t Document::add(const char* array, Json element) {
    json[array].push_back(std::move(element));
    return json[array].size() - 1;
}

std::string Document::to_glb() const {
    Json out = json;
    keep_referenced(out, "accessors", visit_accessor_references);
    keep_referenced(out, "bufferViews", visit_view_references);
    std::string data;
    for (Json& view : out["bufferViews"]) {
        const std::size_t offset = data.size();
        data += as_text(binary).substr(view.at("byteOffset"), view.at("byteLength"));
        data.resize(padded(data.size()));
        view["byteOffset"] = offset;
    }
    out["buffers"] = data.empty() ? Json::array() : Json::array({{{"byteLength", data.size()}}});
    // glTF forbids empty top-level arrays.
    std::erase_if(out.get_ref<Json::object_t&>(), [](const auto& member) { return member.second.empty(); });

    std::string text = out.dump(-1, ' ', false, Json::error_handler_t::replace);
    text.resize(padded(text.size()), ' ');
    std::string glb = "glTF";
    append_words(glb, {2, 20 + text.size() + (data.empty() ? 0 : 8 + data.size()), text.size()});
    glb += "JSON" + text;
    if (!data.empty()) {
        append_words(glb, {data.size()});
        glb.append("BIN", 4).append(data);
    }
    return glb;
}

std::size_t components_in(std::string_view type) {
    constexpr std::array<std::pair<std::string_view, std::size_t>, 7> widths{
        {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT2", 4}, {"MAT3", 9}, {"MAT4", 16}}};
    for (const auto& [name, width] : widths) {
        if (name == type) {
            return width;
        }
    }
    fail("an accessor has an unknown type");
}

std::size_t size_of(Component component) {
    switch (component) {
    case Component::i8:
    case Component::u8: return 1;
    case Component::i16:
    case Component::u16: return 2;
    case Component::u32:
    case Component::f32: return 4;
    }
    fail("an accessor has the unknown component type {}", std::to_underlying(component));
}

std::span<Json> elements(Json& object, const char* key) {
    return object.contains(key) ? std::span{object[key].get_ref<Json::array_t&>()} : std::span<Json>{};
}

std::span<const Json> elements(const Json& object, const char* key) {
    return object.contains(key) ? std::span{object[key].get_ref<const Json::array_t&>()} : std::span<const Json>{};
}

Json* find(Json& object, const char* pointer) {
    const Json::json_pointer path{pointer};
    return object.contains(path) ? &object[path] : nullptr;
}

const Json* find(const Json& object, const char* pointer) {
    const Json::json_pointer path{pointer};
    return object.contains(path) ? &object[path] : nullptr;
}

void keep_only(Json& object, std::initializer_list<std::string_view> keys) {
    std::erase_if(object.get_ref<Json::object_t&>(),
                  [&](const auto& member) { return !std::ranges::contains(keys, member.first); });
}

void forget_extension(Json& json, std::string_view name) {
    for (const char* list : {"extensionsUsed", "extensionsRequired"}) {
        if (json.contains(list)) {
            std::erase(json[list].get_ref<Json::array_t&>(), Json(name));
        }
    }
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
