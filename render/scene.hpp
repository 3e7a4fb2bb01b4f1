#pragma once

#include "core/model/model.hpp"

#include <memory>

namespace handscope::render {

struct MeshInstance {
    /// Uploaded on first sight, and dropped from the GPU once nobody holds it.
    std::shared_ptr<const Model> model;
    /// One for each of the model's nodes.
    std::span<const glm::mat4> skin_matrices;
    glm::mat4 placement{1};
    /// Blended over the material by its alpha.
    glm::vec4 tint{0};
    /// Paints that node's skin weights instead of the material.
    std::optional<NodeIndex> show_weights_of;
};

/// A sphere where both ends meet, and a rod where they do not. Colours are linear.
struct Capsule {
    glm::vec3 from{0};
    float radius = 0;
    glm::vec3 to{0};
    /// From 0, a solid, to 1, a bubble that shows mainly its outline.
    float hollowness = 0;
    glm::vec4 color{1};
};

/// An unlit picture, centred on its pose and facing +Z.
struct Billboard {
    std::shared_ptr<const Image> image;
    Pose pose;
    glm::vec2 size{1};
};

struct Scene {
    std::vector<MeshInstance> meshes;
    /// Drawn over the meshes, in order, so put solids before bubbles.
    std::vector<Capsule> gizmos;
    std::optional<Billboard> billboard;
    std::optional<float> grid_height;
};

/// Looks along its pose's -Z.
struct Camera {
    Pose pose;
    /// Tangents of the angles from the view's axis: left and down are negative.
    float left = -1;
    float right = 1;
    float down = -1;
    float up = 1;

    /// To Vulkan's clip space, with depth reversed and no far plane.
    glm::mat4 view_projection() const {
        constexpr float near_plane = 0.01F;
        const float width = right - left;
        const float height = down - up;
        const glm::mat4 projection{{2 / width, 0, 0, 0},
                                   {0, 2 / height, 0, 0},
                                   {(right + left) / width, (up + down) / height, 0, -1},
                                   {0, 0, near_plane, 0}};
        return projection * to_matrix(inverse(pose));
    }
};

} // namespace handscope::render
