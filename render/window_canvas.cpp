#include "render/renderer.hpp"

#include "core/base/error.hpp"
#include "render/present_thread.hpp"

namespace handscope::render {

namespace {

/// A hidden window may never hand over an image, and the caller has other work to do.
constexpr std::uint64_t acquire_timeout_ns = 50'000'000;

/// Not an sRGB format: the overlay's colours are encoded already.
vk::SurfaceFormatKHR choose_format(const Device& device) {
    for (const vk::SurfaceFormatKHR& offered : device.physical.getSurfaceFormatsKHR(device.surface)) {
        if ((offered.format == vk::Format::eB8G8R8A8Unorm || offered.format == vk::Format::eR8G8B8A8Unorm) &&
            offered.colorSpace == vk::ColorSpaceKHR::eSrgbNonlinear) {
            return offered;
        }
    }
    fail("The display offers no 8-bit colour format to Vulkan.");
}

/// Opaque is the lowest bit, and not every surface offers it. Our alpha is 1, so any other will do.
vk::CompositeAlphaFlagBitsKHR choose_alpha(const vk::SurfaceCapabilitiesKHR& limits) {
    const VkCompositeAlphaFlagsKHR offered{limits.supportedCompositeAlpha};
    return static_cast<vk::CompositeAlphaFlagBitsKHR>(offered & (~offered + 1));
}

} // namespace

struct WindowCanvas::State {
    struct WindowImage {
        vk::Image image;
        vk::raii::ImageView view;
        vk::raii::Semaphore drawn;
    };

    explicit State(const Device& gpu) : device{gpu} {}

    void rebuild(glm::uvec2 wanted) {
        device.logical.waitIdle();
        const vk::SurfaceCapabilitiesKHR limits = device.physical.getSurfaceCapabilitiesKHR(device.surface);
        requested = wanted;
        size = glm::clamp(wanted, {limits.minImageExtent.width, limits.minImageExtent.height},
                          {limits.maxImageExtent.width, limits.maxImageExtent.height});
        images.clear();
        is_outdated = size.x == 0 || size.y == 0;
        if (is_outdated) {
            return;
        }
        swapchain = device.logical.createSwapchainKHR({.surface = device.surface,
                                                       .minImageCount = limits.minImageCount,
                                                       .imageFormat = format.format,
                                                       .imageColorSpace = format.colorSpace,
                                                       .imageExtent = {size.x, size.y},
                                                       .imageArrayLayers = 1,
                                                       .imageUsage = vk::ImageUsageFlagBits::eColorAttachment,
                                                       .preTransform = limits.currentTransform,
                                                       .compositeAlpha = choose_alpha(limits),
                                                       .presentMode = vk::PresentModeKHR::eFifo,
                                                       .clipped = vk::True,
                                                       .oldSwapchain = swapchain});
        for (const vk::Image image : swapchain.getImages()) {
            images.push_back({image, make_view(device, image, format.format), device.logical.createSemaphore({})});
        }
    }

    bool present(const Picture& picture) {
        const auto [acquired, index] = swapchain.acquireNextImage(acquire_timeout_ns, renderer.reserve());
        if (acquired == vk::Result::eTimeout || acquired == vk::Result::eNotReady) {
            return false;
        }
        const WindowImage& target = images[index];
        // The panels appear first, while the driver compiles the scene's shaders for the next picture.
        const Picture first{.overlay = has_shown ? nullptr : picture.overlay};
        const vk::raii::CommandBuffer& commands =
            renderer.record(std::exchange(has_shown, true) ? picture : first, {target.image, target.view, size});
        transition(commands, target.image, vk::ImageLayout::eColorAttachmentOptimal, vk::ImageLayout::ePresentSrcKHR);
        renderer.submit(target.drawn);
        presenting.start(std::packaged_task<void()>{[this, &target, index] {
            const auto info =
                vk::PresentInfoKHR{}.setWaitSemaphores(*target.drawn).setSwapchains(*swapchain).setImageIndices(index);
            is_outdated = device.queue.presentKHR(info) != vk::Result::eSuccess;
        }});
        return true;
    }

    const Device& device;
    vk::SurfaceFormatKHR format = choose_format(device);
    vk::raii::SwapchainKHR swapchain{nullptr};
    std::vector<WindowImage> images;
    glm::uvec2 requested{0};
    glm::uvec2 size{0};
    bool is_outdated = true;
    bool has_shown = false;
    Renderer renderer{device, format.format};
    PresentThread presenting;
};

WindowCanvas::WindowCanvas(const Gpu& gpu) : state_{std::make_unique<State>(gpu.device())} {}

WindowCanvas::~WindowCanvas() = default;

VkFormat WindowCanvas::format() const {
    return static_cast<VkFormat>(state_->format.format);
}

bool WindowCanvas::is_ready(std::chrono::nanoseconds patience) const {
    return state_->presenting.wait_until(Clock::now() + patience);
}

bool WindowCanvas::present(const Picture& picture, glm::uvec2 size) {
    if (size.x == 0 || size.y == 0) {
        return false;
    }
    try {
        state_->presenting.finish();
        if (state_->is_outdated || size != state_->requested) {
            state_->rebuild(size);
        }
        return !state_->is_outdated && state_->present(picture);
    } catch (const vk::OutOfDateKHRError&) {
        state_->is_outdated = true;
        return false;
    }
}

} // namespace handscope::render
