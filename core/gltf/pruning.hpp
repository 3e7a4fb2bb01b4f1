#pragma once

#include "core/gltf/json.hpp"

#include <functional>

namespace handscope::gltf {

/// These drop what nothing refers to, and renumber the rest: accessors and buffer views; and
/// materials with their textures, images and samplers.
void drop_unused_data(Json& json);
void drop_unused_materials(Json& json);

/// Calls `visit` on each of a material's references to a texture, those in extensions too.
/// A reference that `visit` sets to null is removed.
void visit_textures(Json& material, const std::function<void(Json&)>& visit);

} // namespace handscope::gltf
