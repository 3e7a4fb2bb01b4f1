#include "app/headset/vulkan_graphics.hpp"

#include "app/headset/openxr_vulkan.hpp"
#include "app/headset/stereo_presenter.hpp"
#include "app/platform/system.hpp"

#include <iterator>
#include <sstream>

namespace handscope {

namespace {

using xr::check;

/// Calls an extension function on the instance, by name.
template <class Function, class... Args>
void call(const xr::Instance& instance, const char* name, Args... args) {
    check(instance.function<Function>(name)(instance.handle(), args...), name);
}

void check_vulkan(VkResult result, const char* what) {
    if (result != VK_SUCCESS) {
        fail("the runtime could not create a Vulkan {} (VkResult {})", what, static_cast<int>(result));
    }
}

render::GpuRequest request_through_enable2(const xr::Instance& instance, XrSystemId system) {
    render::GpuRequest request;
    request.create_instance = [&instance, system](const VkInstanceCreateInfo& wanted) {
        const XrVulkanInstanceCreateInfoKHR info{
            XR_TYPE_VULKAN_INSTANCE_CREATE_INFO_KHR, nullptr, system, 0, vkGetInstanceProcAddr, &wanted};
        VkInstance created = VK_NULL_HANDLE;
        VkResult result = VK_SUCCESS;
        call<PFN_xrCreateVulkanInstanceKHR>(instance, "xrCreateVulkanInstanceKHR", &info, &created, &result);
        check_vulkan(result, "instance");
        return created;
    };
    request.choose_gpu = [&instance, system](VkInstance vulkan) {
        const XrVulkanGraphicsDeviceGetInfoKHR info{XR_TYPE_VULKAN_GRAPHICS_DEVICE_GET_INFO_KHR, nullptr, system,
                                                    vulkan};
        VkPhysicalDevice gpu = VK_NULL_HANDLE;
        call<PFN_xrGetVulkanGraphicsDevice2KHR>(instance, "xrGetVulkanGraphicsDevice2KHR", &info, &gpu);
        return gpu;
    };
    request.create_device = [&instance, system](VkPhysicalDevice gpu, const VkDeviceCreateInfo& wanted) {
        const XrVulkanDeviceCreateInfoKHR info{
            XR_TYPE_VULKAN_DEVICE_CREATE_INFO_KHR, nullptr, system, 0, vkGetInstanceProcAddr, gpu, &wanted};
        VkDevice created = VK_NULL_HANDLE;
        VkResult result = VK_SUCCESS;
        call<PFN_xrCreateVulkanDeviceKHR>(instance, "xrCreateVulkanDeviceKHR", &info, &created, &result);
        check_vulkan(result, "device");
        return created;
    };
    return request;
}

render::GpuRequest request_through_enable(const xr::Instance& instance, XrSystemId system) {
    const auto names_from = [&](const char* name) {
        const auto list = instance.function<PFN_xrGetVulkanInstanceExtensionsKHR>(name);
        std::vector<char> text =
            xr::enumerate(name, '\0', [&](auto... array) { return list(instance.handle(), system, array...); });
        text.push_back('\0');
        std::istringstream words{text.data()};
        return std::vector<std::string>{std::istream_iterator<std::string>{words}, {}};
    };
    return {.instance_extensions = names_from("xrGetVulkanInstanceExtensionsKHR"),
            .device_extensions = names_from("xrGetVulkanDeviceExtensionsKHR"),
            .choose_gpu = [&instance, system](VkInstance vulkan) {
                VkPhysicalDevice gpu = VK_NULL_HANDLE;
                call<PFN_xrGetVulkanGraphicsDeviceKHR>(instance, "xrGetVulkanGraphicsDeviceKHR", system, vulkan, &gpu);
                return gpu;
            }};
}

render::GpuRequest request_for(const xr::Instance& instance, XrSystemId system) {
    const bool has_enable2 = instance.has(xr::extension::vulkan2);
    // The call is required. Its maximum version is only advice: runtimes state 1.0 and run newer.
    XrGraphicsRequirementsVulkanKHR requirements{XR_TYPE_GRAPHICS_REQUIREMENTS_VULKAN_KHR};
    call<PFN_xrGetVulkanGraphicsRequirementsKHR>(
        instance, has_enable2 ? "xrGetVulkanGraphicsRequirements2KHR" : "xrGetVulkanGraphicsRequirementsKHR", system,
        &requirements);
    const auto major = XR_VERSION_MAJOR(requirements.minApiVersionSupported);
    const auto minor = XR_VERSION_MINOR(requirements.minApiVersionSupported);
    if (XR_MAKE_VERSION(major, minor, 0) > XR_MAKE_VERSION(VK_API_VERSION_MAJOR(render::vulkan_version),
                                                           VK_API_VERSION_MINOR(render::vulkan_version), 0)) {
        fail("the runtime needs Vulkan {}.{}, which is newer than Handscope's", major, minor);
    }
    return (has_enable2 ? request_through_enable2 : request_through_enable)(instance, system);
}

class VulkanGraphics final : public xr::Graphics {
public:
    VulkanGraphics(const xr::Instance& instance, XrSystemId system, std::shared_ptr<HeadsetLink> link)
        : instance_{instance}, system_{system}, link_{std::move(link)}, gpu_{request_for(instance, system)} {
        const render::GpuHandles handles = gpu_.handles();
        binding_ = {XR_TYPE_GRAPHICS_BINDING_VULKAN_KHR,
                    nullptr,
                    handles.instance,
                    handles.physical_device,
                    handles.device,
                    handles.queue_family,
                    0};
    }

    const void* binding() const override { return &binding_; }
    std::string gpu_name() const override { return gpu_.name(); }
    std::unique_ptr<xr::Presenter> make_presenter(XrSession session) override {
        return make_stereo_presenter(instance_, system_, session, gpu_, link_);
    }

private:
    const xr::Instance& instance_;
    XrSystemId system_;
    std::shared_ptr<HeadsetLink> link_;
    render::Gpu gpu_;
    XrGraphicsBindingVulkanKHR binding_{};
};

} // namespace

xr::GraphicsApi vulkan_graphics(std::shared_ptr<HeadsetLink> link) {
    return {{xr::extension::vulkan2, xr::extension::vulkan},
            [link = std::move(link)](const xr::Instance& instance, XrSystemId system) {
                // Each session's driver threads get heaps of their own, which would pile up over reconnections.
                platform::trim_memory();
                return std::make_unique<VulkanGraphics>(instance, system, link);
            }};
}

} // namespace handscope
