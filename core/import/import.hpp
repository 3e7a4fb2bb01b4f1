#pragma once

#include "core/model/model.hpp"
#include "core/model/model_folder.hpp"

namespace handscope {

struct ModelImport {
    /// A model refers only to files under its own folder and under these.
    std::vector<std::filesystem::path> assets;
    /// Only drawing needs a texture's pixels.
    Pixels pixels = Pixels::decoded;
    /// Without them, only the animations' names are read.
    bool reads_keyframes = false;
};

/// Loads any format that Assimp reads, or throws an Error that names the file and the cause: OutsideModelFolder for
/// geometry that it may not read. Assimp can crash or hang on a damaged file, so the app calls this in a child process.
Model import_model(const std::filesystem::path& path, const ModelImport& options = {});
/// A GLB, of which no other file is read. An Error starts with `name`.
Model import_glb(std::span<const std::byte> content, const std::string& name = "GLB", Pixels pixels = Pixels::decoded);

} // namespace handscope
