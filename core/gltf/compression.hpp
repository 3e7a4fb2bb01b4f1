#pragma once

#include "core/gltf/document.hpp"

#include <array>

namespace handscope::gltf {

inline constexpr std::array meshopt_extensions{"EXT_meshopt_compression", "KHR_meshopt_compression"};

Bytes decode_meshopt(const Json& extension, std::span<const std::byte> packed);

/// These rewrite the accessors in place as plain data, and drop the extension.
void decode_draco(Document& document);
void dequantize(Document& document);

} // namespace handscope::gltf
