#include "render/billboard.hpp"

namespace handscope::render {

namespace {

/// One for each eye of the two frames that can be in flight.
constexpr std::uint32_t strips = 4;

std::uint32_t strip_rows(const Image& image) {
    return (image.height + strips - 1) / strips;
}

} // namespace

std::size_t BillboardTexture::strip_bytes(const Image& image) {
    return std::size_t{4} * image.width * strip_rows(image);
}

void BillboardTexture::update(const Uploader& uploader, const std::shared_ptr<const Image>& image, const Buffer& room,
                              vk::DeviceSize offset) {
    if (!shown_ || shown_->size() != glm::uvec2{image->width, image->height}) {
        shown_ = std::make_shared<Texture>(uploader, *image);
        hidden_ = std::make_shared<Texture>(uploader, shown_->size());
        image_ = image;
        rows_done_ = image->height;
    } else if (image != image_ && rows_done_ == image_->height) {
        image_ = image;
        rows_done_ = 0;
    }
    if (const std::uint32_t rows = std::min(strip_rows(*image_), image_->height - rows_done_); rows > 0) {
        const std::size_t row_bytes = std::size_t{4} * image_->width;
        room.write(std::span{image_->rgba}.subspan(rows_done_ * row_bytes, rows * row_bytes), offset);
        hidden_->fill(uploader.commands, room.handle(), offset, rows_done_, rows);
        if (rows_done_ += rows; rows_done_ == image_->height) {
            std::swap(shown_, hidden_);
        }
    }
    uploader.in_use.insert(uploader.in_use.end(), {shown_, hidden_});
}

} // namespace handscope::render
