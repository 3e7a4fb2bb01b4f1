#pragma once

#include "core/gltf/document.hpp"

namespace handscope::gltf {

/// Whether the content is a GLB, or the name that of a glTF or VRM file.
bool is_gltf(std::span<const std::byte> content, const std::filesystem::path& path);

/// Reads glTF, GLB or VRM with its outside buffers and images, and undoes Draco, meshopt and
/// quantisation. An image that cannot be read keeps its URI and adds a note.
Document read_document(std::span<const std::byte> content, const std::filesystem::path& folder,
                       std::vector<std::string>& notes);

} // namespace handscope::gltf
