#pragma once

#include "core/gltf/document.hpp"
#include "core/model/model.hpp"

namespace handscope {

/// A GLB with only what a Model holds. Assimp ties bones to nodes by name, and names can repeat, so
/// nodes and materials are named by their index here.
std::string simplified_for_assimp(gltf::Document document);

/// Gives a model imported from that GLB its real names, its skins' joints and its VRM table.
void restore_from_gltf(const gltf::Json& json, Model& model);

} // namespace handscope
