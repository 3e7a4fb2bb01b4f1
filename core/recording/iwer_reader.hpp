#pragma once

#include "core/recording/reader.hpp"

namespace handscope {

/// A capture by Meta's Immersive Web Emulation Runtime, from the first to the last frame with a hand.
std::unique_ptr<FrameReader> open_iwer_capture(const std::filesystem::path& path);

/// Tells a capture from our other JSON files by its first bytes.
bool is_iwer_capture(const std::filesystem::path& path);

} // namespace handscope
