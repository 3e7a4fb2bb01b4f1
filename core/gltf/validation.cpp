#include "core/gltf/validation.hpp"

#include "core/base/text.hpp"
#include "core/model/model.hpp"

namespace handscope::gltf {

namespace {

const Json& entry(const Json& json, const char* array, std::size_t index) {
    if (index >= elements(json, array).size()) {
        fail("it refers to entry {} of its {}, which has {}", index, array, elements(json, array).size());
    }
    return json[array][index];
}

std::size_t vertices_in(const Json& json, const Json& primitive) {
    const Json* positions = find(primitive, "/attributes/POSITION");
    return positions != nullptr ? entry(json, "accessors", *positions).at("count").get<std::size_t>() : 0;
}

/// Returns the accessor's number of elements.
std::size_t check_typed(const Document& document, std::size_t accessor, std::string_view name, const char* type,
                        std::initializer_list<Component> components) {
    const Json& source = entry(document.json, "accessors", accessor);
    document.check_accessor(accessor);
    if (source.at("type") != type || !std::ranges::contains(components, source.at("componentType").get<Component>())) {
        fail("accessor {} has the wrong type for {}", accessor, printable(name));
    }
    return source.at("count");
}

void check_primitive(const Document& document, const Json& primitive) {
    using enum Component;
    const std::size_t vertices = vertices_in(document.json, primitive);
    for (const auto& [name, accessor] : primitive.at("attributes").get_ref<const Json::object_t&>()) {
        const char* type = name == "POSITION" || name == "NORMAL"                        ? "VEC3"
                           : name.starts_with("TEXCOORD_")                               ? "VEC2"
                           : name.starts_with("JOINTS_") || name.starts_with("WEIGHTS_") ? "VEC4"
                                                                                         : nullptr;
        if (type != nullptr && vertices > 0 &&
            (name.starts_with("JOINTS_") ? check_typed(document, accessor, name, type, {u8, u16})
                                         : check_typed(document, accessor, name, type, {f32})) != vertices) {
            fail("a mesh's {} does not have one entry for each of its {} vertices", printable(name), vertices);
        }
    }
    if (primitive.contains("indices")) {
        check_typed(document, primitive["indices"], "indices", "SCALAR", {u8, u16, u32});
    }
    if (primitive.contains("material")) {
        entry(document.json, "materials", primitive["material"]);
    }
}

void check_skin(const Document& document, const Json& skin) {
    const auto joints = elements(skin, "joints");
    for (const std::size_t joint : joints) {
        entry(document.json, "nodes", joint);
    }
    if (joints.empty() || (skin.contains("inverseBindMatrices") &&
                           check_typed(document, skin["inverseBindMatrices"], "inverse bind matrices", "MAT4",
                                       {Component::f32}) < joints.size())) {
        fail("a skin has no joints, or fewer inverse bind matrices than joints");
    }
}

void check_joints_exist(const Document& document, const Json& mesh, std::size_t joints) {
    for (const Json& primitive : elements(mesh, "primitives")) {
        const Json& attributes = primitive.at("attributes");
        for (int set = 0; attributes.contains("POSITION") && attributes.contains(fmt::format("JOINTS_{}", set));
             ++set) {
            const auto numbers = document.read_integers(attributes[fmt::format("JOINTS_{}", set)]);
            if (std::ranges::max(numbers) < joints) {
                continue;
            }
            // Exporters pad with any number where the weight is zero.
            const auto weights = document.read(attributes.at(fmt::format("WEIGHTS_{}", set)));
            for (std::size_t slot = 0; slot < numbers.size(); ++slot) {
                if (numbers[slot] >= joints && weights[slot] != 0) {
                    fail("a vertex follows joint {} of a skin that has {}", numbers[slot], joints);
                }
            }
        }
    }
}

} // namespace

std::vector<std::size_t> root_nodes(const Json& json) {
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
    std::vector<std::size_t> roots;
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

void check_limits(const Json& json) {
    root_nodes(json);
    std::size_t vertices = 0;
    std::size_t primitives = 0;
    for (const Json& node : elements(json, "nodes")) {
        for (const Json& primitive : node.contains("mesh") ? elements(entry(json, "meshes", node["mesh"]), "primitives")
                                                           : std::span<const Json>{}) {
            vertices += vertices_in(json, primitive);
            if (vertices > most_vertices || ++primitives > most_nodes) {
                fail("it has more than {} vertices, or more than {} mesh parts", most_vertices, most_nodes);
            }
        }
    }
}

void check_geometry(const Document& document) {
    const Json& json = document.json;
    for (const Json& mesh : elements(json, "meshes")) {
        for (const Json& primitive : elements(mesh, "primitives")) {
            check_primitive(document, primitive);
        }
    }
    for (const Json& skin : elements(json, "skins")) {
        check_skin(document, skin);
    }
    for (const Json& node : elements(json, "nodes")) {
        if (node.contains("mesh") && node.contains("skin")) {
            check_joints_exist(document, entry(json, "meshes", node["mesh"]),
                               entry(json, "skins", node["skin"]).at("joints").size());
        }
    }
}

} // namespace handscope::gltf
