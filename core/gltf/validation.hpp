#pragma once

#include "core/gltf/document.hpp"

namespace handscope::gltf {

/// These refuse, in plain words, what is past our limits or what Assimp would trust and crash on.
/// The first needs only the JSON, so it runs before anything is unpacked.
void check_limits(const Json& json);
void check_geometry(const Document& document);

/// The nodes that are no node's child. Refuses loops, shared children and nesting past the limit.
std::vector<std::size_t> root_nodes(const Json& json);

} // namespace handscope::gltf
