#pragma once

#include "core/model/model.hpp"
#include "core/recording/reader.hpp"

namespace handscope {

/// One of a model's animations, as the joints that a tracker would report for its hands. The model must have its
/// keyframes. Throws an Error that starts with the path if it has no hand, or no such animation.
std::unique_ptr<FrameReader> read_animation_of(Model model, const std::filesystem::path& path,
                                               const ImportOptions& options);

/// For ImportOptions::read_animation. Like import_model(), it runs Assimp in this process.
std::unique_ptr<FrameReader> read_animation(const std::filesystem::path& path, const ImportOptions& options);

} // namespace handscope
