#pragma once

#include "render/device.hpp"

#include <glm/vec2.hpp>

#include <span>

namespace handscope::render {

struct FreeMemory {
    VmaAllocator allocator = nullptr;

    void operator()(VmaAllocation allocation) const { vmaFreeMemory(allocator, allocation); }
};
using Memory = std::unique_ptr<VmaAllocation_T, FreeMemory>;

enum class Access : std::uint8_t { gpu_only, cpu_writes, cpu_reads };

class Buffer {
public:
    Buffer(const Device& device, vk::DeviceSize size, vk::BufferUsageFlags usage, Access access);

    void write(std::span<const std::byte> bytes, vk::DeviceSize offset = 0) const;
    void read(std::span<std::byte> bytes) const;
    vk::Buffer handle() const { return buffer_; }
    vk::DeviceSize size() const { return size_; }

private:
    Memory memory_;
    vk::raii::Buffer buffer_;
    vk::DeviceSize size_;
};

struct ImageShape {
    glm::uvec2 size{0};
    vk::Format format{};
    vk::ImageUsageFlags usage;
    vk::SampleCountFlagBits samples = vk::SampleCountFlagBits::e1;
    std::uint32_t levels = 1;
};

class GpuImage {
public:
    GpuImage(const Device& device, const ImageShape& shape);

    vk::Image handle() const { return image_; }
    vk::ImageView view() const { return view_; }
    const ImageShape& shape() const { return shape_; }

private:
    ImageShape shape_;
    Memory memory_;
    vk::raii::Image image_;
    vk::raii::ImageView view_{nullptr};
};

vk::raii::ImageView make_view(const Device& device, vk::Image image, vk::Format format);

/// Orders all earlier work on the image before all later work. A frame has too few passes to gain
/// from finer barriers.
void transition(const vk::raii::CommandBuffer& commands, vk::Image image, vk::ImageLayout from, vk::ImageLayout to,
                std::uint32_t first_level = 0, std::uint32_t levels = vk::RemainingMipLevels);
/// Makes all earlier writes visible to later commands and to the CPU.
void finish_writes(const vk::raii::CommandBuffer& commands);

} // namespace handscope::render
