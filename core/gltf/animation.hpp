#pragma once

#include "core/gltf/document.hpp"
#include "core/model/animation.hpp"

#include <array>

namespace handscope::gltf {

/// In the order of NodeTracks.
inline constexpr std::array transform_paths{"translation", "rotation", "scale"};

/// By node index. Morph weights and other targets are left out.
std::map<std::size_t, NodeTracks> read_tracks(const Document& document, const Json& animation);

} // namespace handscope::gltf
