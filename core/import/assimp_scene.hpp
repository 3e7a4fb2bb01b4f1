#pragma once

#include "core/model/model.hpp"
#include "core/model/model_folder.hpp"

#include <assimp/scene.h>

namespace handscope {

/// Textures that are not embedded are looked for in `folder`.
Model convert_scene(const aiScene& scene, const ModelFolder& folder, Pixels pixels);

void convert_materials(const aiScene& scene, const ModelFolder& folder, Pixels pixels, Model& model);

} // namespace handscope
