#pragma once

#include <vulkan/vulkan_core.h>

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace handscope::render {

/// How to reach a GPU. The hooks let a window system or an XR runtime take part; each may be empty.
struct GpuRequest {
    std::vector<std::string> instance_extensions;
    std::vector<std::string> device_extensions;
    std::function<VkInstance(const VkInstanceCreateInfo&)> create_instance;
    std::function<VkSurfaceKHR(VkInstance)> create_surface;
    std::function<VkPhysicalDevice(VkInstance)> choose_gpu;
    std::function<VkDevice(VkPhysicalDevice, const VkDeviceCreateInfo&)> create_device;
};

/// Borrowed, for libraries that draw with our device.
struct GpuHandles {
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
    VkQueue queue;
    std::uint32_t queue_family;
};

inline constexpr std::uint32_t vulkan_version = VK_API_VERSION_1_3;

/// Throws an Error if the system has no Vulkan at all. Call it before any function of Vulkan's; a Gpu does.
void require_vulkan();

struct Device;

/// A Vulkan instance and device, for use on one thread. It must outlive its canvases.
class Gpu {
public:
    /// Throws an Error in plain words if there is no usable driver.
    explicit Gpu(const GpuRequest& request = {});
    Gpu(const Gpu&) = delete;
    Gpu& operator=(const Gpu&) = delete;
    ~Gpu();

    GpuHandles handles() const;
    std::string name() const;
    void wait_until_idle() const noexcept;
    const Device& device() const { return *device_; }

private:
    std::unique_ptr<Device> device_;
};

} // namespace handscope::render
