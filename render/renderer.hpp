#pragma once

#include "render/scene_pass.hpp"

namespace handscope::render {

struct Target {
    vk::Image image;
    vk::ImageView view;
    glm::uvec2 size{0};
};

/// Draws pictures into targets of one format, several at a time, without idling the GPU.
class Renderer {
public:
    Renderer(const Device& device, vk::Format format);
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    /// Waits until the next picture's resources are free. Returns its semaphore, for a target that
    /// is handed over asynchronously.
    vk::Semaphore reserve();
    /// Leaves the target as a colour attachment, and returns the still open commands.
    const vk::raii::CommandBuffer& record(const Picture& picture, const Target& target);
    /// With `done`, the GPU first waits for the semaphore of reserve() and signals `done` at the end.
    void submit(vk::Semaphore done = {});
    /// Whether the GPU finishes the latest picture within that time.
    bool await_latest(std::uint64_t nanoseconds) const;

private:
    struct Slot {
        vk::raii::CommandBuffer commands;
        vk::raii::Fence finished;
        vk::raii::Semaphore target_ready;
        std::optional<FrameData> data;
        std::vector<std::shared_ptr<const void>> in_use;
    };

    struct Multisampled {
        GpuImage color;
        GpuImage depth;
    };

    void record_scene(const Picture& picture, const Target& target);
    vk::ClearValue background() const;

    const Device& device_;
    vk::Format format_;
    bool target_is_srgb_;
    /// Made for the first scene: an overlay needs none.
    std::optional<Pipelines> pipelines_;
    vk::raii::CommandPool pool_;
    std::vector<Slot> slots_;
    std::size_t current_ = 0;
    ScenePass scene_pass_;
    std::shared_ptr<const Multisampled> multisampled_;
};

} // namespace handscope::render
