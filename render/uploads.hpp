#pragma once

#include "core/model/model.hpp"
#include "render/memory.hpp"
#include "render/pipelines.hpp"

namespace handscope::render {

/// Records copies to the GPU into a frame's own commands, so an upload never waits.
struct Uploader {
    const Device& device;
    const Pipelines& pipelines;
    const vk::raii::CommandBuffer& commands;
    /// Freed once the GPU has finished that frame.
    std::vector<std::shared_ptr<const void>>& in_use;

    vk::Buffer stage(std::span<const std::byte> bytes) const;
};

class Texture {
public:
    Texture(const Uploader& uploader, glm::uvec2 size);
    Texture(const Uploader& uploader, const Image& image);

    /// Copies rows that lie in a buffer. Go from the top down: only after the last row can it be drawn.
    void fill(const vk::raii::CommandBuffer& commands, vk::Buffer pixels, vk::DeviceSize offset,
              std::uint32_t first_row, std::uint32_t rows) const;
    vk::DescriptorSet descriptor() const { return descriptor_.set(); }
    glm::uvec2 size() const { return image_.shape().size; }

private:
    GpuImage image_;
    Descriptor descriptor_;
};

struct GpuMesh {
    /// Vertices, then indices.
    Buffer buffer;
    vk::DeviceSize first_index_byte;
};

struct GpuModel {
    GpuModel(const Uploader& uploader, const Model& model);

    std::vector<GpuMesh> meshes;
    std::vector<Texture> textures;
};

} // namespace handscope::render
