#include "render/renderer.hpp"

#include <array>
#include <glm/gtc/color_space.hpp>

namespace handscope::render {

namespace {

using enum vk::ImageLayout;

constexpr glm::vec3 background_srgb{0.086F, 0.094F, 0.114F};

Viewport clipped(const Viewport& viewport, glm::uvec2 size) {
    const glm::ivec2 origin = glm::max(viewport.origin, 0);
    return {origin, glm::min(viewport.origin + viewport.size, glm::ivec2{size}) - origin};
}

} // namespace

Renderer::Renderer(const Device& device, vk::Format format)
    : device_{device}, format_{format},
      target_is_srgb_{format == vk::Format::eR8G8B8A8Srgb || format == vk::Format::eB8G8R8A8Srgb},

      pool_{device.logical,
            {.flags = vk::CommandPoolCreateFlagBits::eResetCommandBuffer, .queueFamilyIndex = device.queue_family}} {
    for (auto& commands :
         device.logical.allocateCommandBuffers({.commandPool = pool_, .commandBufferCount = pictures_in_flight})) {
        slots_.push_back({std::move(commands),
                          device.logical.createFence({.flags = vk::FenceCreateFlagBits::eSignaled}),
                          device.logical.createSemaphore({})});
    }
}

Renderer::~Renderer() {
    vkDeviceWaitIdle(*device_.logical);
}

vk::Semaphore Renderer::reserve() {
    Slot& slot = slots_[current_];
    std::ignore = device_.logical.waitForFences(*slot.finished, vk::True, UINT64_MAX);
    slot.in_use.clear();
    return slot.target_ready;
}

bool Renderer::await_latest(std::uint64_t nanoseconds) const {
    const Slot& latest = slots_[(current_ + slots_.size() - 1) % slots_.size()];
    return device_.logical.waitForFences(*latest.finished, vk::True, nanoseconds) == vk::Result::eSuccess;
}

vk::ClearValue Renderer::background() const {
    const glm::vec3 color = target_is_srgb_ ? glm::convertSRGBToLinear(background_srgb) : background_srgb;
    return {.color = {std::array{color.r, color.g, color.b, 1.0F}}};
}

void Renderer::record_scene(const Picture& picture, const Target& target) {
    Slot& slot = slots_[current_];
    const Uploader uploader{device_, pipelines_ ? *pipelines_ : pipelines_.emplace(device_, format_), slot.commands,
                            slot.in_use};
    scene_pass_.prepare(uploader, *picture.scene, slot.data);
    if (!multisampled_ || multisampled_->color.shape().size != target.size) {
        using enum vk::ImageUsageFlagBits;
        multisampled_ = std::make_shared<Multisampled>(
            GpuImage{device_, {target.size, format_, eColorAttachment, msaa_samples}},
            GpuImage{device_, {target.size, depth_format, eDepthStencilAttachment, msaa_samples}});
    }
    slot.in_use.push_back(multisampled_);
    transition(slot.commands, multisampled_->color.handle(), eUndefined, eColorAttachmentOptimal);
    transition(slot.commands, multisampled_->depth.handle(), eUndefined, eDepthStencilAttachmentOptimal);

    const vk::RenderingAttachmentInfo color{.imageView = multisampled_->color.view(),
                                            .imageLayout = eColorAttachmentOptimal,
                                            .resolveMode = vk::ResolveModeFlagBits::eAverage,
                                            .resolveImageView = target.view,
                                            .resolveImageLayout = eColorAttachmentOptimal,
                                            .loadOp = vk::AttachmentLoadOp::eClear,
                                            .storeOp = vk::AttachmentStoreOp::eDontCare,
                                            .clearValue = background()};
    const vk::RenderingAttachmentInfo depth{.imageView = multisampled_->depth.view(),
                                            .imageLayout = eDepthStencilAttachmentOptimal,
                                            .loadOp = vk::AttachmentLoadOp::eClear,
                                            .storeOp = vk::AttachmentStoreOp::eDontCare};
    const auto& [origin, size] = picture.viewport;
    const vk::Rect2D area{{origin.x, origin.y},
                          {static_cast<std::uint32_t>(size.x), static_cast<std::uint32_t>(size.y)}};
    const glm::vec4 box{origin, size};
    slot.commands.beginRendering(
        vk::RenderingInfo{.renderArea = area, .layerCount = 1, .pDepthAttachment = &depth}.setColorAttachments(color));
    slot.commands.setViewport(0, vk::Viewport{box.x, box.y, box.z, box.w, 0, 1});
    slot.commands.setScissor(0, area);
    scene_pass_.draw(uploader, picture, area, *slot.data, !target_is_srgb_);
    slot.commands.endRendering();
}

const vk::raii::CommandBuffer& Renderer::record(const Picture& picture, const Target& target) {
    const vk::raii::CommandBuffer& commands = slots_[current_].commands;
    const auto whole_target_pass = [&](vk::AttachmentLoadOp load, const std::function<void(VkCommandBuffer)>& draw) {
        const vk::RenderingAttachmentInfo color{.imageView = target.view,
                                                .imageLayout = eColorAttachmentOptimal,
                                                .loadOp = load,
                                                .clearValue = background()};
        commands.beginRendering(
            vk::RenderingInfo{.renderArea = {{}, {target.size.x, target.size.y}}, .layerCount = 1}.setColorAttachments(
                color));
        if (draw) {
            draw(*commands);
        }
        commands.endRendering();
        finish_writes(commands);
    };
    commands.begin({.flags = vk::CommandBufferUsageFlagBits::eOneTimeSubmit});
    transition(commands, target.image, eUndefined, eColorAttachmentOptimal);
    const Viewport visible = picture.scene != nullptr ? clipped(picture.viewport, target.size) : Viewport{};
    if (visible.size != glm::ivec2{target.size}) {
        whole_target_pass(vk::AttachmentLoadOp::eClear, {});
    }
    if (visible.size.x > 0 && visible.size.y > 0) {
        record_scene({picture.scene, picture.camera, visible}, target);
        finish_writes(commands);
    }
    if (picture.overlay) {
        whole_target_pass(vk::AttachmentLoadOp::eLoad, picture.overlay);
    }
    return commands;
}

void Renderer::submit(vk::Semaphore done) {
    const Slot& slot = slots_[current_];
    slot.commands.end();
    const vk::PipelineStageFlags waiting_stage = vk::PipelineStageFlagBits::eAllCommands;
    auto info = vk::SubmitInfo{}.setCommandBuffers(*slot.commands);
    if (done) {
        info.setWaitSemaphores(*slot.target_ready).setWaitDstStageMask(waiting_stage).setSignalSemaphores(done);
    }
    device_.logical.resetFences(*slot.finished);
    device_.queue.submit(info, slot.finished);
    current_ = (current_ + 1) % slots_.size();
}

} // namespace handscope::render
