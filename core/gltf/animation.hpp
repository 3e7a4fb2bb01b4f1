#pragma once

#include "core/gltf/document.hpp"
#include "core/model/transform.hpp"

#include <array>

namespace handscope::gltf {

enum class Interpolation : std::uint8_t { linear, step, cubic };

struct Track {
    std::vector<float> times;
    std::vector<float> values;
    Interpolation interpolation = Interpolation::linear;
    /// 3, or 4 for a rotation.
    std::size_t width = 3;

    glm::vec4 at(float time) const;
};

inline constexpr std::array transform_paths{"translation", "rotation", "scale"};

/// One node's tracks in one animation, in the order of transform_paths.
struct NodeTracks {
    std::array<std::optional<Track>, 3> tracks;

    /// What no track covers comes from `rest`.
    Transform at(float time, Transform rest) const;
};

/// By node index. Morph weights and other targets are left out.
std::map<std::size_t, NodeTracks> read_tracks(const Document& document, const Json& animation);

} // namespace handscope::gltf
