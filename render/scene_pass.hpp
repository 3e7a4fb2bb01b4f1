#pragma once

#include "render/billboard.hpp"
#include "render/canvas.hpp"

namespace handscope::render {

/// A frame's skin matrices, gizmos and billboard on their way to the GPU.
struct FrameData {
    FrameData(const Device& device, const Pipelines& pipelines, vk::DeviceSize size);

    Buffer buffer;
    Descriptor descriptor;
};

/// Turns a scene into draw calls, and keeps its models and textures on the GPU between frames.
class ScenePass {
public:
    /// Call outside a render pass. `data` grows as needed, and must be idle on the GPU.
    void prepare(const Uploader& uploader, const Scene& scene, std::optional<FrameData>& data);
    void draw(const Uploader& uploader, const Picture& picture, const vk::Rect2D& area, const FrameData& data,
              bool encode_srgb) const;

private:
    struct CachedModel {
        std::weak_ptr<const Model> source;
        std::shared_ptr<const GpuModel> uploaded;
    };

    std::shared_ptr<const GpuModel> find(const std::shared_ptr<const Model>& model) const;
    void draw_meshes(const Uploader& uploader, const Scene& scene, DrawConstants constants) const;

    std::vector<CachedModel> models_;
    std::optional<Texture> white_;
    BillboardTexture billboard_;
    std::vector<glm::mat4> matrices_;
};

} // namespace handscope::render
