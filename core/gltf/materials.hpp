#pragma once

#include "core/gltf/json.hpp"

#include <glm/glm.hpp>

namespace handscope::gltf {

inline constexpr const char* texture_transform = "KHR_texture_transform";

/// Where a reference to a texture takes its coordinates from.
struct TextureMapping {
    std::size_t set = 0;
    Json transform = Json::object();

    glm::mat3x2 matrix() const;
    bool operator==(const TextureMapping&) const = default;
};

TextureMapping mapping_of(const Json& reference);

/// The index of the image that we draw for a texture, or null.
const Json* image_of(const Json& texture);

/// The material's reference to its base colour texture, if that image is at hand. Vertex::uv holds
/// this reference's coordinates, already transformed; without one it holds the first set as it is.
const Json* shown_texture(const Json& json, const Json& material);

} // namespace handscope::gltf
