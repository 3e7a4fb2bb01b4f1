#pragma once

#include "core/gltf/document.hpp"
#include "core/model/model.hpp"

#include <assimp/scene.h>

namespace handscope {

/// These add the animations to a model that has its nodes.
void add_animations(const aiScene& scene, bool with_keyframes, Model& model);
/// Without a document, only their names.
void add_animations(const gltf::Json& json, const gltf::Document* document, Model& model);

} // namespace handscope
