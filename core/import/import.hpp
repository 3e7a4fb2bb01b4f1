#pragma once

#include "core/model/model.hpp"

namespace handscope {

/// Loads any format that Assimp reads, or throws an Error that names the file and the cause.
/// Assimp can crash or hang on a damaged file, so the app calls this in a child process.
Model import_model(const std::filesystem::path& path);
/// A GLB that refers to no other file. An Error starts with `name`.
Model import_glb(std::span<const std::byte> content, const std::string& name = "GLB");

} // namespace handscope
