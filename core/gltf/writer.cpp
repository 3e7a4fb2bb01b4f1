#include "core/gltf/writer.hpp"

#include <glm/gtc/type_ptr.hpp>

namespace handscope::gltf {

namespace {

template <class Pick>
auto gather(const Mesh& mesh, Pick pick) {
    std::vector<std::remove_cvref_t<std::invoke_result_t<Pick, const Vertex&>>> values;
    values.reserve(mesh.vertices.size());
    for (const Vertex& vertex : mesh.vertices) {
        values.push_back(std::invoke(pick, vertex));
    }
    return values;
}

template <class Vector>
std::size_t add_attribute(Document& document, const std::vector<Vector>& values) {
    const std::string type = "VEC" + std::to_string(Vector::length());
    const std::span parts{glm::value_ptr(values.front()), values.size() * Vector::length()};
    if constexpr (std::is_floating_point_v<typename Vector::value_type>) {
        return document.add("accessors", document.store(parts, type, Usage::vertices));
    } else {
        return document.add("accessors", document.store(std::as_bytes(parts), Component::u16, type, Usage::vertices));
    }
}

/// An image goes in as it came, where plain glTF allows its format.
std::size_t add_image(Document& document, const Texture& texture) {
    std::string_view type = image_media_type(texture.encoded);
    std::size_t view = 0;
    if (type == "image/png" || type == "image/jpeg") {
        view = document.add_view(texture.encoded, Usage::other);
    } else {
        const Bytes png = texture.rgba.empty() ? encode_png(decode_image(texture.encoded)) : encode_png(texture);
        view = document.add_view(png, Usage::other);
        type = "image/png";
    }
    if (!texture.file.empty()) {
        document.image_files[view] = texture.file;
    }
    return document.add("images", {{"bufferView", view}, {"mimeType", type}});
}

void add_materials(Document& document, const Model& model) {
    for (const Texture& texture : model.textures) {
        document.add("textures", {{"source", add_image(document, texture)}});
    }
    for (const Material& material : model.materials) {
        const glm::vec4 color = glm::clamp(material.base_color, 0.0F, 1.0F);
        Json surface{
            {"baseColorFactor", {color.r, color.g, color.b, color.a}}, {"metallicFactor", 0}, {"roughnessFactor", 0.6}};
        if (material.texture) {
            surface["baseColorTexture"]["index"] = *material.texture;
        }
        Json entry{{"name", material.name}, {"pbrMetallicRoughness", surface}};
        if (material.alpha_cutoff > 0) {
            entry.update({{"alphaMode", "MASK"}, {"alphaCutoff", material.alpha_cutoff}});
        }
        document.add("materials", entry);
    }
}

Json make_primitive(Document& document, const Mesh& mesh, bool textured) {
    Json attributes{{"POSITION", add_attribute(document, gather(mesh, &Vertex::position))},
                    {"NORMAL", add_attribute(document, gather(mesh, &Vertex::normal))}};
    if (textured) {
        attributes["TEXCOORD_0"] = add_attribute(document, gather(mesh, &Vertex::uv));
    }
    const Json indices =
        document.store(std::as_bytes(std::span{mesh.indices}), Component::u32, "SCALAR", Usage::indices);
    return {{"attributes", attributes}, {"indices", document.add("accessors", indices)}};
}

/// Returns each node's place in the skin.
std::vector<std::uint16_t> add_skin(Document& document, const Model& model) {
    std::vector<std::uint16_t> places(model.nodes.size());
    std::vector<glm::mat4> inverse_binds;
    Json joints = Json::array();
    for (NodeIndex node = 0; node < model.nodes.size(); ++node) {
        if (model.nodes[node].is_bone) {
            places[node] = static_cast<std::uint16_t>(joints.size());
            joints.push_back(node);
            inverse_binds.push_back(affine_inverse(model.nodes[node].bind));
        }
    }
    if (!joints.empty()) {
        const Json matrices =
            document.store(std::as_bytes(std::span{inverse_binds}), Component::f32, "MAT4", Usage::other);
        document.add("skins", {{"joints", joints}, {"inverseBindMatrices", document.add("accessors", matrices)}});
    }
    return places;
}

} // namespace

Document write_document(const Model& model, Document document) {
    const bool has_own_materials = document.json.contains("materials");
    if (!has_own_materials) {
        add_materials(document, model);
    }
    Json roots = Json::array();
    for (const Node& node : model.nodes) {
        Json entry{{"name", node.name}};
        set_local_matrix(entry, node.local);
        const std::size_t index = document.add("nodes", entry);
        auto& siblings = node.parent ? document.json["nodes"][*node.parent]["children"] : roots;
        siblings.push_back(index);
    }
    const std::vector<std::uint16_t> places = add_skin(document, model);
    const auto joints_of = [&](const Vertex& vertex) {
        glm::u16vec4 joints{0};
        for (int slot = 0; slot < 4 && vertex.weights[slot] > 0; ++slot) {
            joints[slot] = places[vertex.nodes[slot]];
        }
        return joints;
    };
    for (const Mesh& mesh : model.meshes) {
        const bool textured = has_own_materials || model.materials[mesh.material].texture;
        Json primitive = make_primitive(document, mesh, textured);
        primitive["attributes"]["JOINTS_0"] = add_attribute(document, gather(mesh, joints_of));
        primitive["attributes"]["WEIGHTS_0"] = add_attribute(document, gather(mesh, &Vertex::weights));
        if (const auto material = has_own_materials ? mesh.gltf_material : mesh.material) {
            primitive["material"] = *material;
        }
        const std::size_t index =
            document.add("meshes", {{"name", mesh.name}, {"primitives", Json::array({primitive})}});
        roots.push_back(document.add("nodes", {{"name", mesh.name + "Mesh"}, {"mesh", index}, {"skin", 0}}));
    }
    document.json["scene"] = document.add("scenes", {{"nodes", roots}});
    document.json["asset"]["generator"] = "Handscope";
    return document;
}

} // namespace handscope::gltf
