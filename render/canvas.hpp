#pragma once

#include "render/gpu.hpp"
#include "render/scene.hpp"

#include <chrono>

namespace handscope::render {

/// In pixels from the top left.
struct Viewport {
    glm::ivec2 origin{0};
    glm::ivec2 size{0};
};

/// One image to draw.
struct Picture {
    /// May be null, for an overlay alone.
    const Scene* scene = nullptr;
    Camera camera;
    Viewport viewport;
    /// Records more drawing over the whole target, inside a single-sampled pass with no depth.
    std::function<void(VkCommandBuffer)> overlay;
};

/// Overlays must keep their buffers for this many pictures.
inline constexpr std::uint32_t pictures_in_flight = 4;

/// The three places that the one renderer draws to. Each has a renderer of its own.
class WindowCanvas {
public:
    /// The GPU must have been requested with a surface.
    explicit WindowCanvas(const Gpu& gpu);
    ~WindowCanvas();

    VkFormat format() const;
    /// Waits for the last picture to be handed over, which a hidden window may put off for good. Until then the GPU's
    /// queue is in use: nothing may draw with that GPU, or destroy it.
    bool is_ready(std::chrono::nanoseconds patience) const;
    /// False if the window could not take a picture just now, as when it is minimised.
    /// The very first picture is shown without its scene.
    bool present(const Picture& picture, glm::uvec2 size);

private:
    struct State;
    std::unique_ptr<State> state_;
};

class ImageCanvas {
public:
    static constexpr VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;

    ImageCanvas(const Gpu& gpu, glm::uvec2 size);
    ~ImageCanvas();

    /// Waits for the GPU.
    Image draw(const Picture& picture);

    /// The same in two steps that never wait, for live frames. Start again only once is_busy() is false.
    void start(const Picture& picture);
    bool is_busy() const;
    /// The started picture, once, when it is finished; else null. Images that nobody holds are used again.
    std::shared_ptr<const Image> collect();

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Draws into images that someone else owns, and leaves them as colour attachments.
class BorrowedCanvas {
public:
    BorrowedCanvas(const Gpu& gpu, VkFormat format);
    ~BorrowedCanvas();

    /// The image must outlive this canvas.
    void draw(const Picture& picture, VkImage image, glm::uvec2 size);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace handscope::render
