#pragma once

#include "core/rig/bone_map.hpp"

namespace handscope {

/// A mapped hand's bind pose, restated as the joints that a tracker would report for it.
struct HandFit {
    Side side = Side::left;
    BoneMap bones;
    /// Takes the model's units to metres.
    float scale = 1;
    /// In scaled model space and humanoid axes. Joints with no bone are estimated from the others.
    PerJoint<Pose> frames;
    /// The axes that geometry alone suggests.
    PerJoint<glm::quat> geometric_axes;
    /// For each node, the joint whose bone is that node or its nearest mapped ancestor.
    std::vector<std::optional<Joint>> owners;
};

/// The hand's size in the model's units over an average hand's in metres. Empty if the map has too
/// few bones to measure.
std::optional<float> relative_size(const Model& model, const BoneMap& bones);

/// The relative sizes of human hands.
inline constexpr float smallest_hand = 0.6F;
inline constexpr float largest_hand = 1.45F;

/// 1 for a hand of human size; else the change of unit that gives it one, if there is one.
std::optional<float> unit_of_human_hand(float size);

/// The wrist-to-fingertip length of a hand with that relative size.
float hand_length(float size);

HandFit fit_hand(const Model& model, Side side, const BoneMap& bones, float scale);

/// A bone's own axes in the bind pose, with scale and mirroring taken out.
glm::quat authored_axes(const Model& model, NodeIndex node);

} // namespace handscope
