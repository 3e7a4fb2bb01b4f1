#pragma once

#include "render/gpu.hpp"

#include <vk_mem_alloc.h>
#include <vulkan/vulkan_raii.hpp>

namespace handscope::render {

inline constexpr vk::Format depth_format = vk::Format::eD32Sfloat;

struct Device {
    explicit Device(const GpuRequest& request);

    vk::raii::Context context{vkGetInstanceProcAddr};
    vk::raii::Instance instance{nullptr};
    vk::raii::SurfaceKHR surface{nullptr};
    vk::raii::PhysicalDevice physical{nullptr};
    vk::PhysicalDeviceProperties properties;
    std::uint32_t queue_family = 0;

    vk::raii::Device logical{nullptr};
    vk::raii::Queue queue{nullptr};
    std::unique_ptr<VmaAllocator_T, decltype(&vmaDestroyAllocator)> allocator{nullptr, vmaDestroyAllocator};
};

void check(VkResult result, const char* action);

} // namespace handscope::render
