#include "core/gltf/materials.hpp"

namespace handscope::gltf {

TextureMapping mapping_of(const Json& reference) {
    Json transform = reference.value("extensions", Json::object()).value(texture_transform, Json::object());
    const std::size_t set = transform.value("texCoord", reference.value("texCoord", std::size_t{0}));
    keep_only(transform, {"offset", "rotation", "scale"});
    // Assimp reads these without looking at what they are.
    std::ignore = transform.value("offset", std::array<float, 2>{});
    std::ignore = transform.value("scale", std::array<float, 2>{});
    return {set, std::move(transform)};
}

const Json* image_of(const Json& texture) {
    const Json* webp = find(texture, "/extensions/EXT_texture_webp/source");
    return webp != nullptr ? webp : find(texture, "/source");
}

const Json* shown_texture(const Json& json, const Json& material) {
    const Json* reference = find(material, "/pbrMetallicRoughness/baseColorTexture");
    const Json* image =
        reference != nullptr ? image_of(json.at("textures").at(reference->at("index").get<std::size_t>())) : nullptr;
    return image != nullptr && json.at("images").at(image->get<std::size_t>()).contains("bufferView") ? reference
                                                                                                      : nullptr;
}

} // namespace handscope::gltf
