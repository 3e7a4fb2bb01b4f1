#pragma once

#include "core/gltf/document.hpp"
#include "core/model/model_folder.hpp"

namespace handscope::gltf {

/// Whether the content is a GLB, or the name that of a glTF or VRM file.
bool is_gltf(std::span<const std::byte> content, const std::filesystem::path& path);

/// The images that could not be read, which keep their URIs.
struct MissingImages {
    std::vector<std::string> notes;
    bool some_are_outside = false;
};

/// Reads glTF, GLB or VRM with the buffers and images that `folder` allows, and undoes Draco, meshopt and quantisation.
Document read_document(std::span<const std::byte> content, const ModelFolder& folder, MissingImages& missing);

} // namespace handscope::gltf
