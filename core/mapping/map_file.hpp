#pragma once

#include "core/rig/bone_map.hpp"

namespace handscope {

inline constexpr int map_format_version = 1;

/// Which of the nodes with its name this one is, from 1. Empty if it is the only one.
std::optional<std::size_t> occurrence_of(const Model& model, NodeIndex node);

std::string map_to_json(const Model& model, const BoneMaps& bones);

/// Also reads the output of `handscope rig --json`. Throws an Error that names the file and the entry.
BoneMaps load_map(const std::filesystem::path& path, const Model& model);

} // namespace handscope
