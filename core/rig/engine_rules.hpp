#pragma once

#include "core/rig/bone_map.hpp"

/// How XRHandModifier3D and the importer before it treat a model.
namespace handscope::engine {

/// Such as "LeftIndexProximal". The wrist is "LeftHand".
std::string bone_name(Side side, Joint joint);

/// Every node's name after import: ':' and '/' become '_', and repeats gain "_2", "_3".
std::vector<std::string> imported_names(const Model& model);

/// The bones that the modifier finds, by exact name among the imported `names`.
BoneMap find_bones(const Model& model, const std::vector<std::string>& names, Side side);

/// The joint that a bone is posed relative to: its parent bone's, or the palm if it has no parent
/// bone. Empty if the parent bone is unmapped, in which case the bone is not driven.
std::optional<Joint> reference_joint(const Model& model, const BoneMap& bones, NodeIndex bone);

} // namespace handscope::engine
