#include "render/device.hpp"

#include "core/base/error.hpp"

#include <algorithm>
#include <optional>

namespace handscope::render {

namespace {

constexpr const char* driver_advice = "Install your GPU's Vulkan driver, or Mesa's lavapipe to draw without a GPU.";

std::vector<const char*> c_strings(const std::vector<std::string>& names) {
    std::vector<const char*> pointers(names.size());
    std::ranges::transform(names, pointers.begin(), &std::string::c_str);
    return pointers;
}

vk::raii::Instance make_instance(const vk::raii::Context& context, const GpuRequest& request) {
    const vk::ApplicationInfo application{.pApplicationName = "Handscope", .apiVersion = vulkan_version};
    const std::vector<const char*> extensions = c_strings(request.instance_extensions);
    const auto info = vk::InstanceCreateInfo{.pApplicationInfo = &application}.setPEnabledExtensionNames(extensions);
    if (request.create_instance) {
        return {context, request.create_instance(info)};
    }
    try {
        return {context, info};
    } catch (const vk::SystemError& error) {
        fail("No usable Vulkan driver was found ({}). {}", error.what(), driver_advice);
    }
}

std::optional<std::uint32_t> drawing_queue(const vk::raii::PhysicalDevice& gpu, vk::SurfaceKHR surface) {
    const auto families = gpu.getQueueFamilyProperties();
    for (std::uint32_t family = 0; family < families.size(); ++family) {
        if ((families[family].queueFlags & vk::QueueFlagBits::eGraphics) &&
            (!surface || gpu.getSurfaceSupportKHR(family, surface) == vk::True)) {
            return family;
        }
    }
    return std::nullopt;
}

/// Any real GPU beats a software one. Zero is unusable.
int merit(const vk::raii::PhysicalDevice& gpu, vk::SurfaceKHR surface) {
    const vk::PhysicalDeviceProperties properties = gpu.getProperties();
    const auto depth_uses = gpu.getFormatProperties(depth_format).optimalTilingFeatures;
    if (properties.apiVersion < vulkan_version || !drawing_queue(gpu, surface) ||
        !(depth_uses & vk::FormatFeatureFlagBits::eDepthStencilAttachment)) {
        return 0;
    }
    using enum vk::PhysicalDeviceType;
    return properties.deviceType == eDiscreteGpu ? 3 : properties.deviceType == eCpu ? 1 : 2;
}

vk::raii::PhysicalDevice best_gpu(const vk::raii::Instance& instance, vk::SurfaceKHR surface) {
    std::vector<vk::raii::PhysicalDevice> gpus;
    try {
        gpus = instance.enumeratePhysicalDevices();
    } catch (const vk::InitializationFailedError&) {
        gpus.clear();
    }
    if (gpus.empty()) {
        fail("Vulkan lists no GPU. {}", driver_advice);
    }
    return *std::ranges::max_element(gpus, {}, [&](const auto& gpu) { return merit(gpu, surface); });
}

} // namespace

void check(VkResult result, const char* action) {
    if (result != VK_SUCCESS) {
        fail("Vulkan could not {}: {}", action, vk::to_string(static_cast<vk::Result>(result)));
    }
}

Device::Device(const GpuRequest& request) : instance{make_instance(context, request)} {
    if (request.create_surface) {
        surface = {instance, request.create_surface(*instance)};
    }
    physical = request.choose_gpu ? vk::raii::PhysicalDevice{instance, request.choose_gpu(*instance)}
                                  : best_gpu(instance, surface);
    properties = physical.getProperties();
    if (merit(physical, surface) == 0) {
        fail("{} cannot draw here with Vulkan 1.3. Update its driver.", properties.deviceName.data());
    }
    queue_family = *drawing_queue(physical, surface);

    std::vector<const char*> extensions = c_strings(request.device_extensions);
    if (*surface) {
        extensions.push_back(vk::KHRSwapchainExtensionName);
    }
    const float priority = 1;
    const vk::DeviceQueueCreateInfo queue_info{
        .queueFamilyIndex = queue_family, .queueCount = 1, .pQueuePriorities = &priority};

    const vk::PhysicalDeviceVulkan13Features modern{.shaderDemoteToHelperInvocation = vk::True,
                                                    .dynamicRendering = vk::True};
    // Without this, indices end at 16 million, short of the most vertices that a model may have.
    const vk::PhysicalDeviceFeatures features{.fullDrawIndexUint32 = physical.getFeatures().fullDrawIndexUint32};
    const auto info = vk::DeviceCreateInfo{.pNext = &modern, .pEnabledFeatures = &features}
                          .setQueueCreateInfos(queue_info)
                          .setPEnabledExtensionNames(extensions);
    logical = request.create_device ? vk::raii::Device{physical, request.create_device(*physical, info)}
                                    : vk::raii::Device{physical, info};
    queue = logical.getQueue(queue_family, 0);

    const VmaAllocatorCreateInfo allocator_info{.physicalDevice = *physical,
                                                .device = *logical,
                                                .preferredLargeHeapBlockSize = VkDeviceSize{32} << 20U,
                                                .instance = *instance,
                                                .vulkanApiVersion = vulkan_version};
    check(vmaCreateAllocator(&allocator_info, std::out_ptr(allocator)), "start its memory allocator");
}

Gpu::Gpu(const GpuRequest& request) {
    require_vulkan();
    device_ = std::make_unique<Device>(request);
}

Gpu::~Gpu() {
    wait_until_idle();
}

GpuHandles Gpu::handles() const {
    return {*device_->instance, *device_->physical, *device_->logical, *device_->queue, device_->queue_family};
}

std::string Gpu::name() const {
    return device_->properties.deviceName;
}

void Gpu::wait_until_idle() const noexcept {
    vkDeviceWaitIdle(*device_->logical);
}

} // namespace handscope::render
