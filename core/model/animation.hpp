#pragma once

#include "core/model/transform.hpp"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace handscope {

enum class Interpolation : std::uint8_t { linear, step, cubic };

struct Keyframes {
    std::vector<float> times;
    std::vector<float> values;
    Interpolation interpolation = Interpolation::linear;
    /// 3, or 4 for a rotation.
    std::size_t width = 3;

    glm::vec4 at(float time) const;
};

/// One node's tracks in one animation, of its translation, rotation and scale.
struct NodeTracks {
    std::array<std::optional<Keyframes>, 3> tracks;

    /// What no track covers comes from `rest`.
    Transform at(float time, Transform rest) const;
};

struct Animation {
    std::string name;
    /// One for each of the model's nodes. Empty unless the import asked for keyframes.
    std::vector<NodeTracks> nodes;
};

} // namespace handscope
