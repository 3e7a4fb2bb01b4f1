#pragma once

#include "core/gltf/json.hpp"
#include "core/model/model.hpp"

namespace handscope {

/// Empties a glTF file of all but its materials, fits those to the one UV set that the extracted
/// `hand` has, and lists what goes.
void keep_only_materials(gltf::Json& json, const Model& hand, std::vector<std::string>& left_behind);

} // namespace handscope
