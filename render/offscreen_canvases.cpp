#include "render/renderer.hpp"

#include <algorithm>
#include <map>

namespace handscope::render {

struct ImageCanvas::State {
    const Device& device;
    glm::uvec2 size;
    GpuImage target{device,
                    {size, static_cast<vk::Format>(format),
                     vk::ImageUsageFlagBits::eColorAttachment | vk::ImageUsageFlagBits::eTransferSrc}};
    Buffer pixels{device, vk::DeviceSize{4} * size.x* size.y, vk::BufferUsageFlagBits::eTransferDst, Access::cpu_reads};
    Renderer renderer{device, static_cast<vk::Format>(format)};
    bool is_busy = false;
    std::vector<std::shared_ptr<Image>> images;

    Image blank() const { return {size.x, size.y, Bytes(pixels.size())}; }
};

ImageCanvas::ImageCanvas(const Gpu& gpu, glm::uvec2 size) : state_{std::make_unique<State>(gpu.device(), size)} {}

ImageCanvas::~ImageCanvas() = default;

void ImageCanvas::start(const Picture& picture) {
    auto& [device, size, target, pixels, renderer, is_busy, images] = *state_;
    renderer.reserve();
    const vk::raii::CommandBuffer& commands = renderer.record(picture, {target.handle(), target.view(), size});
    transition(commands, target.handle(), vk::ImageLayout::eColorAttachmentOptimal,
               vk::ImageLayout::eTransferSrcOptimal);
    commands.copyImageToBuffer(target.handle(), vk::ImageLayout::eTransferSrcOptimal, pixels.handle(),
                               vk::BufferImageCopy{.imageSubresource = {vk::ImageAspectFlagBits::eColor, 0, 0, 1},
                                                   .imageExtent = {size.x, size.y, 1}});
    finish_writes(commands);
    renderer.submit();
    is_busy = true;
}

bool ImageCanvas::is_busy() const {
    return state_->is_busy;
}

Image ImageCanvas::draw(const Picture& picture) {
    start(picture);
    state_->renderer.await_latest(UINT64_MAX);
    state_->is_busy = false;
    Image image = state_->blank();
    state_->pixels.read(image.rgba);
    return image;
}

std::shared_ptr<const Image> ImageCanvas::collect() {
    if (!state_->is_busy || !state_->renderer.await_latest(0)) {
        return nullptr;
    }
    state_->is_busy = false;
    auto& images = state_->images;
    const auto unused = std::ranges::find(images, 1, &std::shared_ptr<Image>::use_count);
    const auto& image =
        unused != images.end() ? *unused : images.emplace_back(std::make_shared<Image>(state_->blank()));
    // use_count() orders nothing. Letting go of a copy puts this after the reads of whoever let go last.
    std::shared_ptr<Image>{image}.reset();
    state_->pixels.read(image->rgba);
    return image;
}

struct BorrowedCanvas::State {
    const Device& device;
    vk::Format format;
    std::map<VkImage, vk::raii::ImageView> views;
    Renderer renderer{device, format};
};

BorrowedCanvas::BorrowedCanvas(const Gpu& gpu, VkFormat format)
    : state_{std::make_unique<State>(gpu.device(), static_cast<vk::Format>(format))} {}

BorrowedCanvas::~BorrowedCanvas() = default;

void BorrowedCanvas::draw(const Picture& picture, VkImage image, glm::uvec2 size) {
    auto& [device, format, views, renderer] = *state_;
    if (!views.contains(image)) {
        views.emplace(image, make_view(device, image, format));
    }
    renderer.reserve();
    renderer.record(picture, {image, views.at(image), size});
    renderer.submit();
}

} // namespace handscope::render
