#pragma once

#include "core/rig/bone_map.hpp"

namespace handscope {

inline constexpr int map_format_version = 1;

std::string map_to_json(const Model& model, const BoneMaps& bones);

/// Also reads the output of `handscope rig --json`. Throws an Error that names the file and the entry.
BoneMaps load_map(const std::filesystem::path& path, const Model& model);

} // namespace handscope
