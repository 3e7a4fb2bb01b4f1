#include "render/uploads.hpp"

#include <array>
#include <bit>

namespace handscope::render {

namespace {

vk::ImageSubresourceLayers mip(std::uint32_t level) {
    return {vk::ImageAspectFlagBits::eColor, level, 0, 1};
}

std::array<vk::Offset3D, 2> whole_level(glm::uvec2 size, std::uint32_t level) {
    const glm::ivec2 corner{glm::max(size >> level, 1U)};
    return {vk::Offset3D{}, vk::Offset3D{corner.x, corner.y, 1}};
}

/// Keeps one pixel in `step` each way. Vulkan promises only 4,096 a side.
Image thinned(const Image& image, std::uint32_t step) {
    Image result{(image.width + step - 1) / step, (image.height + step - 1) / step};
    for (std::size_t y = 0; y < image.height; y += step) {
        for (std::size_t x = 0; x < image.width; x += step) {
            result.rgba.append_range(std::span{image.rgba}.subspan(4 * (y * image.width + x), 4));
        }
    }
    return result;
}

} // namespace

vk::Buffer Uploader::stage(std::span<const std::byte> bytes) const {
    const auto buffer =
        std::make_shared<Buffer>(device, bytes.size(), vk::BufferUsageFlagBits::eTransferSrc, Access::cpu_writes);
    buffer->write(bytes);
    in_use.push_back(buffer);
    return buffer->handle();
}

Texture::Texture(const Uploader& uploader, glm::uvec2 size)
    : image_{uploader.device,
             {.size = size,
              .format = vk::Format::eR8G8B8A8Srgb,
              .usage = vk::ImageUsageFlagBits::eSampled | vk::ImageUsageFlagBits::eTransferDst |
                       vk::ImageUsageFlagBits::eTransferSrc,
              .levels = static_cast<std::uint32_t>(std::bit_width(std::max(size.x, size.y)))}},
      descriptor_{uploader.device, uploader.pipelines.texture_layout, vk::DescriptorType::eCombinedImageSampler} {
    const vk::DescriptorImageInfo info{uploader.pipelines.sampler, image_.view(),
                                       vk::ImageLayout::eShaderReadOnlyOptimal};
    uploader.device.logical.updateDescriptorSets(
        vk::WriteDescriptorSet{.dstSet = descriptor(), .descriptorType = vk::DescriptorType::eCombinedImageSampler}
            .setImageInfo(info),
        {});
}

Texture::Texture(const Uploader& uploader, const Image& image)
    : Texture{uploader, glm::uvec2{image.width, image.height}} {
    fill(uploader.commands, uploader.stage(image.rgba), 0, 0, image.height);
}

void Texture::fill(const vk::raii::CommandBuffer& commands, vk::Buffer pixels, vk::DeviceSize offset,
                   std::uint32_t first_row, std::uint32_t rows) const {
    using enum vk::ImageLayout;
    const vk::Image target = image_.handle();
    transition(commands, target, first_row == 0 ? eUndefined : eTransferDstOptimal, eTransferDstOptimal);
    commands.copyBufferToImage(pixels, target, eTransferDstOptimal,
                               vk::BufferImageCopy{.bufferOffset = offset,
                                                   .imageSubresource = mip(0),
                                                   .imageOffset = {0, static_cast<std::int32_t>(first_row), 0},
                                                   .imageExtent = {size().x, rows, 1}});
    if (first_row + rows < size().y) {
        return;
    }
    for (std::uint32_t level = 0; level < image_.shape().levels; ++level) {
        if (level > 0) {
            const vk::ImageBlit halve{mip(level - 1), whole_level(size(), level - 1), mip(level),
                                      whole_level(size(), level)};
            commands.blitImage(target, eTransferSrcOptimal, target, eTransferDstOptimal, halve, vk::Filter::eLinear);
        }
        transition(commands, target, eTransferDstOptimal, eTransferSrcOptimal, level, 1);
    }
    transition(commands, target, eTransferSrcOptimal, eShaderReadOnlyOptimal);
}

GpuModel::GpuModel(const Uploader& uploader, const Model& model) {
    for (const Mesh& mesh : model.meshes) {
        using enum vk::BufferUsageFlagBits;
        const auto vertices = std::as_bytes(std::span{mesh.vertices});
        const auto indices = std::as_bytes(std::span{mesh.indices});
        Buffer buffer{uploader.device, vertices.size() + indices.size(), eVertexBuffer | eIndexBuffer | eTransferDst,
                      Access::gpu_only};
        uploader.commands.copyBuffer(uploader.stage(vertices), buffer.handle(), vk::BufferCopy{0, 0, vertices.size()});
        uploader.commands.copyBuffer(uploader.stage(indices), buffer.handle(),
                                     vk::BufferCopy{0, vertices.size(), indices.size()});
        meshes.push_back({std::move(buffer), vertices.size()});
    }
    finish_writes(uploader.commands);
    for (const Image& image : model.textures) {
        const std::uint32_t limit = uploader.device.properties.limits.maxImageDimension2D;
        if (const std::uint32_t side = std::max(image.width, image.height); side > limit) {
            textures.emplace_back(uploader, thinned(image, (side + limit - 1) / limit));
        } else {
            textures.emplace_back(uploader, image);
        }
    }
}

} // namespace handscope::render
