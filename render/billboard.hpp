#pragma once

#include "render/uploads.hpp"

namespace handscope::render {

/// Keeps a changing picture on the GPU. Copying all of it would cost a headset frame more than all
/// its other work, so a new one arrives in strips, out of sight, and is shown once it is whole.
class BillboardTexture {
public:
    /// What update() needs of `room`.
    static std::size_t strip_bytes(const Image& image);

    /// Call once a picture, outside a render pass. The first image of a size is uploaded at once.
    void update(const Uploader& uploader, const std::shared_ptr<const Image>& image, const Buffer& room,
                vk::DeviceSize offset);
    vk::DescriptorSet descriptor() const { return shown_->descriptor(); }

private:
    std::shared_ptr<const Texture> shown_;
    std::shared_ptr<const Texture> hidden_;
    /// The latest image that was begun, and how much of it has been copied.
    std::shared_ptr<const Image> image_;
    std::uint32_t rows_done_ = 0;
};

} // namespace handscope::render
