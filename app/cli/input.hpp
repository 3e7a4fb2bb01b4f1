#pragma once

#include "core/hand/source.hpp"
#include "core/recording/reader.hpp"

namespace handscope::cli {

void warn_of_damage(const std::filesystem::path& path, const std::vector<Damage>& damage);

/// Gives every frame of a recording to `sink`, with progress on a terminal, and warns of damage.
Details read_frames(const std::filesystem::path& path, const ImportOptions& options, const FrameSink& sink);

} // namespace handscope::cli
