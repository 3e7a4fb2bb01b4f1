#include "render/memory.hpp"

namespace handscope::render {

namespace {

constexpr vk::AccessFlags any_access = vk::AccessFlagBits::eMemoryRead | vk::AccessFlagBits::eMemoryWrite;

VmaAllocationCreateInfo placement_for(Access access) {
    if (access == Access::gpu_only) {
        return {.preferredFlags = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT};
    }
    return {.flags = VMA_ALLOCATION_CREATE_MAPPED_BIT,
            .requiredFlags = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT,
            .preferredFlags =
                access == Access::cpu_reads ? VkMemoryPropertyFlags{VK_MEMORY_PROPERTY_HOST_CACHED_BIT} : 0U};
}

} // namespace

Buffer::Buffer(const Device& device, vk::DeviceSize size, vk::BufferUsageFlags usage, Access access)
    : memory_{nullptr, {device.allocator.get()}}, buffer_{device.logical, {.size = size, .usage = usage}}, size_{size} {
    const VmaAllocationCreateInfo placement = placement_for(access);
    check(vmaAllocateMemoryForBuffer(device.allocator.get(), *buffer_, &placement, std::out_ptr(memory_), nullptr),
          "allocate a buffer");
    check(vmaBindBufferMemory(device.allocator.get(), memory_.get(), *buffer_), "bind a buffer");
}

void Buffer::write(std::span<const std::byte> bytes, vk::DeviceSize offset) const {
    if (!bytes.empty()) {
        check(vmaCopyMemoryToAllocation(memory_.get_deleter().allocator, bytes.data(), memory_.get(), offset,
                                        bytes.size()),
              "fill a buffer");
    }
}

void Buffer::read(std::span<std::byte> bytes) const {
    check(vmaCopyAllocationToMemory(memory_.get_deleter().allocator, memory_.get(), 0, bytes.data(), bytes.size()),
          "read a buffer");
}

GpuImage::GpuImage(const Device& device, const ImageShape& shape)
    : shape_{shape}, memory_{nullptr, {device.allocator.get()}}, image_{device.logical,
                                                                        {.imageType = vk::ImageType::e2D,
                                                                         .format = shape.format,
                                                                         .extent = {shape.size.x, shape.size.y, 1},
                                                                         .mipLevels = shape.levels,
                                                                         .arrayLayers = 1,
                                                                         .samples = shape.samples,
                                                                         .usage = shape.usage}} {
    const VmaAllocationCreateInfo placement = placement_for(Access::gpu_only);
    check(vmaAllocateMemoryForImage(device.allocator.get(), *image_, &placement, std::out_ptr(memory_), nullptr),
          "allocate an image");
    check(vmaBindImageMemory(device.allocator.get(), memory_.get(), *image_), "bind an image");
    view_ = make_view(device, image_, shape.format);
}

vk::raii::ImageView make_view(const Device& device, vk::Image image, vk::Format format) {
    const auto aspect = format == depth_format ? vk::ImageAspectFlagBits::eDepth : vk::ImageAspectFlagBits::eColor;
    return device.logical.createImageView({.image = image,
                                           .viewType = vk::ImageViewType::e2D,
                                           .format = format,
                                           .subresourceRange = {aspect, 0, vk::RemainingMipLevels, 0, 1}});
}

void transition(const vk::raii::CommandBuffer& commands, vk::Image image, vk::ImageLayout from, vk::ImageLayout to,
                std::uint32_t first_level, std::uint32_t levels) {
    const bool is_depth = to == vk::ImageLayout::eDepthStencilAttachmentOptimal;
    const vk::ImageMemoryBarrier barrier{
        .srcAccessMask = vk::AccessFlagBits::eMemoryWrite,
        .dstAccessMask = any_access,
        .oldLayout = from,
        .newLayout = to,
        .srcQueueFamilyIndex = vk::QueueFamilyIgnored,
        .dstQueueFamilyIndex = vk::QueueFamilyIgnored,
        .image = image,
        .subresourceRange = {is_depth ? vk::ImageAspectFlagBits::eDepth : vk::ImageAspectFlagBits::eColor, first_level,
                             levels, 0, 1}};
    commands.pipelineBarrier(vk::PipelineStageFlagBits::eAllCommands, vk::PipelineStageFlagBits::eAllCommands, {}, {},
                             {}, barrier);
}

void finish_writes(const vk::raii::CommandBuffer& commands) {
    using enum vk::PipelineStageFlagBits;
    const vk::MemoryBarrier barrier{.srcAccessMask = vk::AccessFlagBits::eMemoryWrite, .dstAccessMask = any_access};
    commands.pipelineBarrier(eAllCommands, eAllCommands | eHost, {}, barrier, {}, {});
}

} // namespace handscope::render
