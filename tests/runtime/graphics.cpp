#include "tests/runtime/runtime.hpp"

namespace scripted {

namespace {

namespace extension = handscope::xr::extension;

/// Tiny, so that drawing them takes no time from the frame rates that tests count.
constexpr std::uint32_t eye_pixels = 64;

void give_requirements(Runtime& self, XrGraphicsRequirementsVulkanKHR* requirements) {
    self.has_graphics_requirements = true;
    // As Oculus has answered.
    requirements->minApiVersionSupported = requirements->maxApiVersionSupported =
        XR_MAKE_VERSION(1, self.setting("vulkan_minor", 0), 0);
}

void name_gpu(Runtime& self, VkInstance vulkan, VkPhysicalDevice* gpu) {
    std::uint32_t count = 1;
    vkEnumeratePhysicalDevices(vulkan, &count, gpu);
    self.named_gpu = *gpu;
}

void answer_text(std::string_view text, std::uint32_t capacity, std::uint32_t* count, char* out) {
    std::vector<char> letters{text.begin(), text.end()};
    letters.push_back('\0');
    answer_list(letters, capacity, count, out);
}

void create_swapchain(Runtime& self, const XrSwapchainCreateInfo& info, XrSwapchain* handle) {
    self.require(info.sampleCount == 1 && info.format == VK_FORMAT_B8G8R8A8_SRGB,
                 "asked for a swapchain that is not offered");
    VkDevice device = self.session->device;
    Swapchain& swapchain = self.swapchains[*handle = self.create<XrSwapchain>()];
    const VkImageCreateInfo image{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                  .imageType = VK_IMAGE_TYPE_2D,
                                  .format = VK_FORMAT_B8G8R8A8_SRGB,
                                  .extent = {info.width, info.height, 1},
                                  .mipLevels = 1,
                                  .arrayLayers = 1,
                                  .samples = VK_SAMPLE_COUNT_1_BIT,
                                  .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT};
    vkCreateImage(device, &image, nullptr, &swapchain.image);
    VkMemoryRequirements needs{};
    vkGetImageMemoryRequirements(device, swapchain.image, &needs);
    const VkMemoryAllocateInfo memory{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size,
                                      static_cast<std::uint32_t>(std::countr_zero(needs.memoryTypeBits))};
    vkAllocateMemory(device, &memory, nullptr, &swapchain.memory);
    vkBindImageMemory(device, swapchain.image, swapchain.memory, 0);
}

void advance(Runtime& self, XrSwapchain handle, Swapchain::Stage from, Swapchain::Stage to) {
    self.require(std::exchange(self.swapchains.at(handle).stage, to) == from,
                 "did not acquire, wait and release in order");
}

} // namespace

void add_graphics_functions(Functions& functions) {
    using enum Swapchain::Stage;
    PROVIDE(xrGetVulkanGraphicsRequirementsKHR, extension::vulkan,
            [](Runtime& self, auto, auto, auto out) { give_requirements(self, out); });
    PROVIDE(xrGetVulkanGraphicsDeviceKHR, extension::vulkan,
            [](Runtime& self, auto, auto, auto vulkan, auto gpu) { name_gpu(self, vulkan, gpu); });
    PROVIDE(xrGetVulkanInstanceExtensionsKHR, extension::vulkan,
            [](Runtime&, auto, auto, auto capacity, auto count, auto out) {
                answer_text("VK_KHR_external_memory_capabilities VK_KHR_get_physical_device_properties2", capacity,
                            count, out);
            });
    PROVIDE(xrGetVulkanDeviceExtensionsKHR, extension::vulkan,
            [](Runtime&, auto, auto, auto capacity, auto count, auto out) {
                answer_text("VK_KHR_external_memory VK_KHR_dedicated_allocation", capacity, count, out);
            });
    PROVIDE(xrGetVulkanGraphicsRequirements2KHR, extension::vulkan2,
            [](Runtime& self, auto, auto, auto out) { give_requirements(self, out); });
    PROVIDE(xrGetVulkanGraphicsDevice2KHR, extension::vulkan2,
            [](Runtime& self, auto, auto info, auto gpu) { name_gpu(self, info->vulkanInstance, gpu); });
    PROVIDE(xrCreateVulkanInstanceKHR, extension::vulkan2, [](Runtime&, auto, auto info, auto vulkan, auto result) {
        *result = vkCreateInstance(info->vulkanCreateInfo, nullptr, vulkan);
    });
    PROVIDE(xrCreateVulkanDeviceKHR, extension::vulkan2, [](Runtime&, auto, auto info, auto device, auto result) {
        *result = vkCreateDevice(info->vulkanPhysicalDevice, info->vulkanCreateInfo, nullptr, device);
    });

    PROVIDE(xrEnumerateViewConfigurationViews, nullptr,
            [](Runtime&, auto, auto, auto, auto capacity, auto count, auto out) {
                const XrViewConfigurationView eye{
                    XR_TYPE_VIEW_CONFIGURATION_VIEW, nullptr, eye_pixels, eye_pixels, eye_pixels, eye_pixels, 1, 1};
                answer_list({eye, eye}, capacity, count, out);
            });
    PROVIDE(xrEnumerateSwapchainFormats, nullptr, [](Runtime&, auto, auto capacity, auto count, auto out) {
        answer_list<std::int64_t>({VK_FORMAT_R16G16B16A16_SFLOAT, VK_FORMAT_B8G8R8A8_SRGB}, capacity, count, out);
    });
    PROVIDE(xrCreateSwapchain, nullptr,
            [](Runtime& self, auto, auto info, auto handle) { create_swapchain(self, *info, handle); });
    PROVIDE(xrDestroySwapchain, nullptr, [](Runtime& self, auto handle) {
        self.destroy(handle);
        vkDestroyImage(self.session->device, self.swapchains.at(handle).image, nullptr);
        vkFreeMemory(self.session->device, self.swapchains.at(handle).memory, nullptr);
        self.swapchains.erase(handle);
    });
    PROVIDE(xrEnumerateSwapchainImages, nullptr, [](Runtime& self, auto handle, auto capacity, auto count, auto out) {
        answer_list(
            {XrSwapchainImageVulkanKHR{XR_TYPE_SWAPCHAIN_IMAGE_VULKAN_KHR, nullptr, self.swapchains.at(handle).image}},
            capacity, count, reinterpret_cast<XrSwapchainImageVulkanKHR*>(out));
    });
    PROVIDE(xrAcquireSwapchainImage, nullptr, [](Runtime& self, auto handle, auto, auto index) {
        advance(self, handle, released, acquired);
        *index = 0;
    });
    PROVIDE(xrWaitSwapchainImage, nullptr, [](Runtime& self, auto handle, auto) {
        self.require(!self.session->has_located, "located hands before the frame's last wait");
        Swapchain& swapchain = self.swapchains.at(handle);
        // Every other wait times out, which is a success code but leaves the image unfit to use.
        if (swapchain.has_timed_out = !swapchain.has_timed_out; swapchain.has_timed_out) {
            return XR_TIMEOUT_EXPIRED;
        }
        advance(self, handle, acquired, waited);
        return XR_SUCCESS;
    });
    PROVIDE(xrReleaseSwapchainImage, nullptr,
            [](Runtime& self, auto handle, auto) { advance(self, handle, waited, released); });
}

} // namespace scripted
