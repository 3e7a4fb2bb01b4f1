#include "app/headset/stereo_presenter.hpp"

#include "app/headset/headset_scene.hpp"
#include "app/headset/openxr_vulkan.hpp"
#include "render/canvas.hpp"

namespace handscope {

namespace {

using xr::check;
using xr::stereo;

VkFormat choose_format(XrSession session) {
    const auto offered = xr::enumerate("xrEnumerateSwapchainFormats", std::int64_t{},
                                       [&](auto... array) { return xrEnumerateSwapchainFormats(session, array...); });
    for (const VkFormat format : {VK_FORMAT_R8G8B8A8_SRGB, VK_FORMAT_B8G8R8A8_SRGB}) {
        if (std::ranges::contains(offered, format)) {
            return format;
        }
    }
    fail("the runtime offers no 8-bit sRGB swapchain");
}

/// One sample a pixel: the renderer resolves MSAA itself.
class Eye {
public:
    Eye(XrSession session, const XrViewConfigurationView& view, VkFormat format)
        : size_{view.recommendedImageRectWidth, view.recommendedImageRectHeight} {
        const XrSwapchainCreateInfo info{XR_TYPE_SWAPCHAIN_CREATE_INFO,
                                         nullptr,
                                         0,
                                         XR_SWAPCHAIN_USAGE_COLOR_ATTACHMENT_BIT,
                                         format,
                                         1,
                                         size_.x,
                                         size_.y,
                                         1,
                                         1,
                                         1};
        check(xrCreateSwapchain(session, &info, swapchain_.out()), "xrCreateSwapchain");
        images_ =
            xr::enumerate("xrEnumerateSwapchainImages", XrSwapchainImageVulkanKHR{XR_TYPE_SWAPCHAIN_IMAGE_VULKAN_KHR},
                          [&](std::uint32_t capacity, std::uint32_t* count, XrSwapchainImageVulkanKHR* images) {
                              return xrEnumerateSwapchainImages(swapchain_.get(), capacity, count,
                                                                reinterpret_cast<XrSwapchainImageBaseHeader*>(images));
                          });
    }

    void acquire() {
        const XrSwapchainImageAcquireInfo acquire{XR_TYPE_SWAPCHAIN_IMAGE_ACQUIRE_INFO};
        const XrSwapchainImageWaitInfo wait{XR_TYPE_SWAPCHAIN_IMAGE_WAIT_INFO, nullptr, XR_INFINITE_DURATION};
        check(xrAcquireSwapchainImage(swapchain_.get(), &acquire, &index_), "xrAcquireSwapchainImage");
        // A timeout counts as a success, and leaves the image unfit to draw into.
        while (check(xrWaitSwapchainImage(swapchain_.get(), &wait), "xrWaitSwapchainImage") == XR_TIMEOUT_EXPIRED) {
        }
    }

    XrSwapchainSubImage draw(render::BorrowedCanvas& canvas, const render::Scene& scene, const render::Camera& camera) {
        const glm::ivec2 size{size_};
        canvas.draw({&scene, camera, {{0, 0}, size}}, images_.at(index_).image, size_);
        const XrSwapchainImageReleaseInfo release{XR_TYPE_SWAPCHAIN_IMAGE_RELEASE_INFO};
        check(xrReleaseSwapchainImage(swapchain_.get(), &release), "xrReleaseSwapchainImage");
        return {swapchain_.get(), {{0, 0}, {size.x, size.y}}, 0};
    }

private:
    glm::uvec2 size_;
    xr::Handle<XrSwapchain> swapchain_{xrDestroySwapchain};
    std::vector<XrSwapchainImageVulkanKHR> images_;
    std::uint32_t index_ = 0;
};

render::Camera camera_for(const XrView& view) {
    const XrFovf& fov = view.fov;
    return {xr::from_xr(view.pose), std::tan(fov.angleLeft), std::tan(fov.angleRight), std::tan(fov.angleDown),
            std::tan(fov.angleUp)};
}

class StereoPresenter final : public xr::Presenter {
public:
    StereoPresenter(XrSession session, std::span<const XrViewConfigurationView, 2> views, VkFormat format,
                    const render::Gpu& gpu, std::shared_ptr<HeadsetLink> link)
        : session_{session}, eyes_{Eye{session, views[0], format}, Eye{session, views[1], format}},
          canvas_{gpu, format}, scene_{std::move(link)} {}

    const XrCompositionLayerBaseHeader* draw(const xr::DisplayFrame& frame) override {
        std::array<XrView, 2> views{{{XR_TYPE_VIEW}, {XR_TYPE_VIEW}}};
        XrViewState state{XR_TYPE_VIEW_STATE};
        std::uint32_t count = 0;
        const XrViewLocateInfo info{XR_TYPE_VIEW_LOCATE_INFO, nullptr, stereo, frame.time, frame.space};
        check(xrLocateViews(session_, &info, &state, 2, &count, views.data()), "xrLocateViews");
        constexpr XrViewStateFlags located = XR_VIEW_STATE_ORIENTATION_VALID_BIT | XR_VIEW_STATE_POSITION_VALID_BIT;
        if ((state.viewStateFlags & located) != located) {
            return nullptr;
        }
        if (std::exchange(space_changes_, frame.space_changes) != frame.space_changes) {
            scene_.recall_board();
        }
        // All waiting comes first, so that the hands are as fresh as they can be.
        for (Eye& eye : eyes_) {
            eye.acquire();
        }
        scene_.add(frame.locate_hands());
        const render::Scene& scene = scene_.compose(camera_for(views[0]));
        for (std::size_t eye = 0; eye < 2; ++eye) {
            drawn_[eye] = {XR_TYPE_COMPOSITION_LAYER_PROJECTION_VIEW, nullptr, views[eye].pose, views[eye].fov,
                           eyes_[eye].draw(canvas_, scene, camera_for(views[eye]))};
        }
        layer_ = {XR_TYPE_COMPOSITION_LAYER_PROJECTION, nullptr, 0, frame.space, 2, drawn_.data()};
        return reinterpret_cast<const XrCompositionLayerBaseHeader*>(&layer_);
    }

    void observe(const Frame& frame) override { scene_.add(frame); }

private:
    XrSession session_;
    std::array<Eye, 2> eyes_;
    /// After the eyes, so that it lets go of their images first.
    render::BorrowedCanvas canvas_;
    HeadsetScene scene_;
    int space_changes_ = 0;
    std::array<XrCompositionLayerProjectionView, 2> drawn_{};
    XrCompositionLayerProjection layer_{};
};

} // namespace

std::unique_ptr<xr::Presenter> make_stereo_presenter(const xr::Instance& instance, XrSystemId system, XrSession session,
                                                     const render::Gpu& gpu, std::shared_ptr<HeadsetLink> link) {
    const auto views = xr::enumerate(
        "xrEnumerateViewConfigurationViews", XrViewConfigurationView{XR_TYPE_VIEW_CONFIGURATION_VIEW},
        [&](auto... array) { return xrEnumerateViewConfigurationViews(instance.handle(), system, stereo, array...); });
    if (views.size() != 2) {
        fail("the runtime's stereo configuration has {} views", views.size());
    }
    return std::make_unique<StereoPresenter>(session, std::span{views}.first<2>(), choose_format(session), gpu,
                                             std::move(link));
}

} // namespace handscope
