// The least that a GLFW, Vulkan and Dear ImGui program must do to show a frame: the yardstick for
// Handscope's own start. It draws one frame and then waits to be ended.

#define GLFW_INCLUDE_NONE
#define GLFW_INCLUDE_VULKAN
#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_vulkan.h>

#include <cstdint>

namespace {

constexpr int width = 1280;
constexpr int height = 720;

ImGui_ImplVulkan_InitInfo start_vulkan() {
    ImGui_ImplVulkan_InitInfo info{};
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo instance{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    instance.ppEnabledExtensionNames = glfwGetRequiredInstanceExtensions(&instance.enabledExtensionCount);
    vkCreateInstance(&instance, nullptr, &info.Instance);
    info.PhysicalDevice = ImGui_ImplVulkanH_SelectPhysicalDevice(info.Instance);
    info.QueueFamily = ImGui_ImplVulkanH_SelectQueueFamilyIndex(info.PhysicalDevice);
    const float priority = 1;
    const char* swapchain = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    const VkDeviceQueueCreateInfo queue{
        VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, info.QueueFamily, 1, &priority};
    const VkDeviceCreateInfo device{
        VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, nullptr, 0, 1, &queue, 0, nullptr, 1, &swapchain};
    vkCreateDevice(info.PhysicalDevice, &device, nullptr, &info.Device);
    vkGetDeviceQueue(info.Device, info.QueueFamily, 0, &info.Queue);
    return info;
}

void present(const ImGui_ImplVulkan_InitInfo& info, const ImGui_ImplVulkanH_Window& target) {
    const ImGui_ImplVulkanH_FrameSemaphores& order = target.FrameSemaphores[0];
    std::uint32_t index = 0;
    vkAcquireNextImageKHR(info.Device, target.Swapchain, UINT64_MAX, order.ImageAcquiredSemaphore, nullptr, &index);
    const ImGui_ImplVulkanH_Frame& frame = target.Frames[static_cast<int>(index)];
    const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    vkBeginCommandBuffer(frame.CommandBuffer, &begin);
    const VkClearValue grey{{{0.2F, 0.2F, 0.2F, 1}}};
    const VkRenderPassBeginInfo pass{VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                     nullptr,
                                     target.RenderPass,
                                     frame.Framebuffer,
                                     {{}, {width, height}},
                                     1,
                                     &grey};
    vkCmdBeginRenderPass(frame.CommandBuffer, &pass, VK_SUBPASS_CONTENTS_INLINE);
    ImGui_ImplVulkan_RenderDrawData(ImGui::GetDrawData(), frame.CommandBuffer);
    vkCmdEndRenderPass(frame.CommandBuffer);
    vkEndCommandBuffer(frame.CommandBuffer);
    const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    const VkSubmitInfo submit{VK_STRUCTURE_TYPE_SUBMIT_INFO, nullptr, 1,
                              &order.ImageAcquiredSemaphore, &stage,  1,
                              &frame.CommandBuffer,          1,       &order.RenderCompleteSemaphore};
    vkQueueSubmit(info.Queue, 1, &submit, nullptr);
    const VkPresentInfoKHR show{
        VK_STRUCTURE_TYPE_PRESENT_INFO_KHR, nullptr, 1, &order.RenderCompleteSemaphore, 1, &target.Swapchain, &index};
    vkQueuePresentKHR(info.Queue, &show);
}

} // namespace

int main() {
    glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
    glfwInit();
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    GLFWwindow* window = glfwCreateWindow(width, height, "Bare", nullptr, nullptr);
    ImGui_ImplVulkan_InitInfo info = start_vulkan();
    ImGui_ImplVulkanH_Window target;
    glfwCreateWindowSurface(info.Instance, window, nullptr, &target.Surface);
    target.SurfaceFormat = {VK_FORMAT_B8G8R8A8_UNORM, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR};
    target.PresentMode = VK_PRESENT_MODE_FIFO_KHR;
    ImGui_ImplVulkanH_CreateOrResizeWindow(info.Instance, info.PhysicalDevice, info.Device, &target, info.QueueFamily,
                                           nullptr, width, height, 2);

    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplGlfw_InitForVulkan(window, true);
    info.DescriptorPoolSize = 16;
    info.MinImageCount = 2;
    info.ImageCount = target.ImageCount;
    info.RenderPass = target.RenderPass;
    ImGui_ImplVulkan_Init(&info);
    ImGui_ImplVulkan_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
    ImGui::GetForegroundDrawList()->AddText({10, 10}, IM_COL32_WHITE, "Bare");
    ImGui::Render();
    present(info, target);
    while (glfwWindowShouldClose(window) == GLFW_FALSE) {
        glfwWaitEvents();
    }
}
