#include "core/gltf/materials.hpp"

#include <array>

namespace handscope::gltf {

glm::mat3x2 TextureMapping::matrix() const {
    const auto offset = transform.value("offset", std::array<float, 2>{});
    const auto scale = transform.value("scale", std::array<float, 2>{1, 1});
    const float angle = transform.value("rotation", 0.0F);
    return {scale[0] * glm::vec2{std::cos(angle), -std::sin(angle)},
            scale[1] * glm::vec2{std::sin(angle), std::cos(angle)},
            {offset[0], offset[1]}};
}

TextureMapping mapping_of(const Json& reference) {
    Json transform = reference.value("extensions", Json::object()).value(texture_transform, Json::object());
    const std::size_t set = transform.value("texCoord", reference.value("texCoord", std::size_t{0}));
    keep_only(transform, {"offset", "rotation", "scale"});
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
