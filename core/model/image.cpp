#include "core/model/image.hpp"

#include "core/base/error.hpp"

#include <png.h>
#include <turbojpeg.h>
#include <webp/decode.h>

#include <memory>

namespace handscope {

namespace {

Image blank_image(std::int64_t width, std::int64_t height, Pixels pixels) {
    if (width < 1 || height < 1 || std::cmp_greater(std::max(width, height), largest_image_side)) {
        fail("its size, {} x {}, is outside 1 to {} pixels", width, height, largest_image_side);
    }
    return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height),
            Bytes(pixels == Pixels::decoded ? width * height * 4 : 0)};
}

Image decode_png(std::span<const std::byte> encoded, Pixels pixels) {
    png_image png{.version = PNG_IMAGE_VERSION};
    const std::unique_ptr<png_image, decltype(&png_image_free)> release{&png, png_image_free};
    if (png_image_begin_read_from_memory(&png, encoded.data(), encoded.size()) != 0) {
        Image image = blank_image(png.width, png.height, pixels);
        png.format = PNG_FORMAT_RGBA;
        png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
        if (image.rgba.empty() || png_image_finish_read(&png, nullptr, image.rgba.data(), 0, nullptr) != 0) {
            return image;
        }
    }
    fail("damaged PNG: {}", png.message);
}

Image decode_jpeg(std::span<const std::byte> encoded, Pixels pixels) {
    const std::unique_ptr<void, decltype(&tj3Destroy)> jpeg{tj3Init(TJINIT_DECOMPRESS), tj3Destroy};
    const auto* data = reinterpret_cast<const unsigned char*>(encoded.data());
    if (tj3DecompressHeader(jpeg.get(), data, encoded.size()) == 0) {
        Image image =
            blank_image(tj3Get(jpeg.get(), TJPARAM_JPEGWIDTH), tj3Get(jpeg.get(), TJPARAM_JPEGHEIGHT), pixels);
        auto* rgba = reinterpret_cast<unsigned char*>(image.rgba.data());
        if (image.rgba.empty() || tj3Decompress8(jpeg.get(), data, encoded.size(), rgba, 0, TJPF_RGBA) == 0) {
            return image;
        }
    }
    fail("damaged JPEG: {}", tj3GetErrorStr(jpeg.get()));
}

Image decode_webp(std::span<const std::byte> encoded, Pixels pixels) {
    const auto* data = reinterpret_cast<const std::uint8_t*>(encoded.data());
    int width = 0;
    int height = 0;
    if (WebPGetInfo(data, encoded.size(), &width, &height) != 0) {
        Image image = blank_image(width, height, pixels);
        auto* rgba = reinterpret_cast<std::uint8_t*>(image.rgba.data());
        if (image.rgba.empty() ||
            WebPDecodeRGBAInto(data, encoded.size(), rgba, image.rgba.size(), width * 4) != nullptr) {
            return image;
        }
    }
    fail("damaged WebP");
}

} // namespace

std::string_view image_media_type(std::span<const std::byte> encoded) {
    const std::string_view head = as_text(encoded);
    if (head.starts_with("\x89PNG")) {
        return "image/png";
    }
    if (head.starts_with("\xFF\xD8")) {
        return "image/jpeg";
    }
    return head.size() > 12 && head.substr(8, 4) == "WEBP" ? "image/webp" : "";
}

Image decode_image(std::span<const std::byte> encoded, Pixels pixels) {
    const std::string_view type = image_media_type(encoded);
    if (type.empty()) {
        fail("it is not PNG, JPEG or WebP");
    }
    return type == "image/png"    ? decode_png(encoded, pixels)
           : type == "image/jpeg" ? decode_jpeg(encoded, pixels)
                                  : decode_webp(encoded, pixels);
}

Bytes encode_png(const Image& image) {
    png_image png{.version = PNG_IMAGE_VERSION,
                  .width = image.width,
                  .height = image.height,
                  .format = PNG_FORMAT_RGBA,
                  .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    Bytes encoded(size);
    if (png_image_write_to_memory(&png, encoded.data(), &size, 0, image.rgba.data(), 0, nullptr) == 0) {
        fail("cannot encode a PNG: {}", png.message);
    }
    encoded.resize(size);
    return encoded;
}

} // namespace handscope
