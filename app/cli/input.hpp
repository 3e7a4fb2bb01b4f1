#pragma once

#include "app/cli/commands.hpp"
#include "app/inspection/loaded_model.hpp"
#include "core/hand/source.hpp"

namespace handscope::cli {

/// Without its textures' pixels, which no command shows.
LoadedModel read_model(const ModelOptions& options);

/// Says on stderr what a reader has had to skip so far.
void warn_of_damage(const std::filesystem::path& path, const FrameReader& reader);

/// Says on stderr what was inferred about a log, for a command whose output has no place for it.
void tell_inferences(const std::filesystem::path& path, const FrameReader& reader);

/// Gives every frame of a recording to `sink`, with progress on a terminal, and warns of damage.
Details read_frames(const std::filesystem::path& path, const ImportOptions& options, const FrameSink& sink);

} // namespace handscope::cli
