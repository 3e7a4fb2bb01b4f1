#include "render/renderer.hpp"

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
};

ImageCanvas::ImageCanvas(const Gpu& gpu, glm::uvec2 size) : state_{std::make_unique<State>(gpu.device(), size)} {}

ImageCanvas::~ImageCanvas() = default;

Image ImageCanvas::draw(const Picture& picture) {
    auto& [device, size, target, pixels, renderer] = *state_;
    renderer.reserve();
    const vk::raii::CommandBuffer& commands = renderer.record(picture, {target.handle(), target.view(), size});
    transition(commands, target.handle(), vk::ImageLayout::eColorAttachmentOptimal,
               vk::ImageLayout::eTransferSrcOptimal);
    commands.copyImageToBuffer(target.handle(), vk::ImageLayout::eTransferSrcOptimal, pixels.handle(),
                               vk::BufferImageCopy{.imageSubresource = {vk::ImageAspectFlagBits::eColor, 0, 0, 1},
                                                   .imageExtent = {size.x, size.y, 1}});
    finish_writes(commands);
    renderer.submit();
    device.queue.waitIdle();
    Image image{size.x, size.y, Bytes(pixels.size())};
    pixels.read(image.rgba);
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
