#pragma once

#include "core/model/model.hpp"

#include <assimp/scene.h>

namespace handscope {

/// Textures that are not embedded are looked for around `folder`.
Model convert_scene(const aiScene& scene, const std::filesystem::path& folder);

void convert_materials(const aiScene& scene, const std::filesystem::path& folder, Model& model);

} // namespace handscope
