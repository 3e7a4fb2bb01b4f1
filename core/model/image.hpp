#pragma once

#include "core/base/files.hpp"

namespace handscope {

/// 8-bit sRGB with alpha, top row first.
struct Image {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    Bytes rgba;
};

inline constexpr std::uint32_t largest_image_side = 16384;

/// "image/png", "image/jpeg" or "image/webp"; empty for anything else.
std::string_view image_media_type(std::span<const std::byte> encoded);
enum class Pixels : bool { skipped, decoded };
/// Throws an Error that names the cause. With the pixels skipped, only the header is read, and `rgba` stays empty.
Image decode_image(std::span<const std::byte> encoded, Pixels pixels = Pixels::decoded);
Bytes encode_png(const Image& image);

} // namespace handscope
