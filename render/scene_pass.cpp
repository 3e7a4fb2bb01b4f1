#include "render/scene_pass.hpp"

#include <bit>

namespace handscope::render {

namespace {

constexpr float grid_half_size = 6;

void push(const Uploader& uploader, const DrawConstants& constants) {
    uploader.commands.pushConstants<DrawConstants>(
        uploader.pipelines.layout, vk::ShaderStageFlagBits::eVertex | vk::ShaderStageFlagBits::eFragment, 0, constants);
}

void bind_set(const Uploader& uploader, std::uint32_t index, vk::DescriptorSet set) {
    uploader.commands.bindDescriptorSets(vk::PipelineBindPoint::eGraphics, uploader.pipelines.layout, index, set, {});
}

void draw_quad(const Uploader& uploader, vk::Pipeline pipeline, DrawConstants constants, const Pose& pose,
               glm::vec2 half_size) {
    constants.to_clip *= to_matrix(Transform{pose, {half_size, 1}});
    uploader.commands.bindPipeline(vk::PipelineBindPoint::eGraphics, pipeline);
    push(uploader, constants);
    uploader.commands.draw(4, 1, 0, 0);
}

/// Thin rods and dots far outnumber the spheres, and need a fraction of their vertices.
void draw_capsules(const Uploader& uploader, DrawConstants constants, std::span<const Capsule> capsules) {
    const auto segments_for = [](const Capsule& capsule) {
        return capsule.radius < 0.001F ? 4 : capsule.radius < 0.003F ? 12 : 24;
    };
    for (auto first = capsules.begin(); first != capsules.end();) {
        constants.segments = segments_for(*first);
        const auto last = std::find_if(
            first, capsules.end(), [&](const Capsule& capsule) { return segments_for(capsule) != constants.segments; });
        // The strip that shaders/capsule.vert builds.
        const auto vertices = static_cast<std::uint32_t>((constants.segments / 2 + 1) * 2 * (constants.segments + 2));
        push(uploader, constants);
        uploader.commands.draw(vertices, static_cast<std::uint32_t>(last - first), 0,
                               static_cast<std::uint32_t>(first - capsules.begin()));
        first = last;
    }
}

} // namespace

FrameData::FrameData(const Device& device, const Pipelines& pipelines, vk::DeviceSize size)
    : buffer{device, size,
             vk::BufferUsageFlagBits::eStorageBuffer | vk::BufferUsageFlagBits::eVertexBuffer |
                 vk::BufferUsageFlagBits::eTransferSrc,
             Access::cpu_writes},
      descriptor{device, pipelines.matrices_layout, vk::DescriptorType::eStorageBuffer} {
    const vk::DescriptorBufferInfo info{buffer.handle(), 0, vk::WholeSize};
    device.logical.updateDescriptorSets(
        vk::WriteDescriptorSet{.dstSet = descriptor.set(), .descriptorType = vk::DescriptorType::eStorageBuffer}
            .setBufferInfo(info),
        {});
}

std::shared_ptr<const GpuModel> ScenePass::find(const std::shared_ptr<const Model>& model) const {
    const auto found =
        std::ranges::find(models_, model, [](const CachedModel& cached) { return cached.source.lock(); });
    return found != models_.end() ? found->uploaded : nullptr;
}

void ScenePass::prepare(const Uploader& uploader, const Scene& scene, std::optional<FrameData>& data) {
    if (!white_) {
        white_.emplace(uploader, Image{1, 1, Bytes(4, std::byte{255})});
    }
    std::erase_if(models_, [](const CachedModel& cached) { return cached.source.expired(); });
    matrices_.clear();
    for (const MeshInstance& instance : scene.meshes) {
        if (!find(instance.model)) {
            models_.push_back({instance.model, std::make_shared<GpuModel>(uploader, *instance.model)});
        }
        uploader.in_use.push_back(find(instance.model));
        for (const glm::mat4& matrix : instance.skin_matrices) {
            matrices_.push_back(instance.placement * matrix);
        }
    }
    const auto matrices = std::as_bytes(std::span{matrices_});
    const auto gizmos = std::as_bytes(std::span{scene.gizmos});
    const std::size_t pixels = scene.billboard ? BillboardTexture::strip_bytes(*scene.billboard->image) : 0;
    if (const std::size_t size = matrices.size() + gizmos.size() + pixels; !data || data->buffer.size() < size) {
        data.emplace(uploader.device, uploader.pipelines, std::bit_ceil(std::max<std::size_t>(size, 65536)));
    }
    data->buffer.write(matrices);
    data->buffer.write(gizmos, matrices.size());
    if (scene.billboard) {
        billboard_.update(uploader, scene.billboard->image, data->buffer, matrices.size() + gizmos.size());
    }
}

void ScenePass::draw_meshes(const Uploader& uploader, const Scene& scene, DrawConstants constants) const {
    const vk::raii::CommandBuffer& commands = uploader.commands;
    commands.bindPipeline(vk::PipelineBindPoint::eGraphics, uploader.pipelines.mesh);
    for (const MeshInstance& instance : scene.meshes) {
        const auto uploaded = find(instance.model);
        constants.tint = instance.tint;
        constants.weights_of = instance.show_weights_of ? static_cast<std::int32_t>(*instance.show_weights_of) : -1;
        for (std::size_t index = 0; index < uploaded->meshes.size(); ++index) {
            const Mesh& mesh = instance.model->meshes[index];
            const Material& material = instance.model->materials[mesh.material];
            const GpuMesh& buffers = uploaded->meshes[index];
            constants.color = material.base_color;
            constants.alpha_cutoff = material.alpha_cutoff;
            push(uploader, constants);
            bind_set(uploader, 1, (material.texture ? uploaded->textures[*material.texture] : *white_).descriptor());
            commands.bindVertexBuffers(0, buffers.buffer.handle(), {0});
            commands.bindIndexBuffer(buffers.buffer.handle(), buffers.first_index_byte, vk::IndexType::eUint32);
            commands.drawIndexed(static_cast<std::uint32_t>(mesh.indices.size()), 1, 0, 0, 0);
        }
        constants.first_matrix += static_cast<std::uint32_t>(instance.skin_matrices.size());
    }
}

void ScenePass::draw(const Uploader& uploader, const Picture& picture, const vk::Rect2D& area, const FrameData& data,
                     bool encode_srgb) const {
    const vk::raii::CommandBuffer& commands = uploader.commands;
    const Scene& scene = *picture.scene;
    const DrawConstants constants{.to_clip = picture.camera.view_projection(),
                                  .eye = picture.camera.pose.position,
                                  .encode_srgb = encode_srgb ? 1.0F : 0.0F};
    bind_set(uploader, 0, data.descriptor.set());
    draw_meshes(uploader, scene, constants);
    if (scene.billboard) {
        bind_set(uploader, 1, billboard_.descriptor());
        draw_quad(uploader, uploader.pipelines.billboard, constants, scene.billboard->pose,
                  scene.billboard->size / 2.0F);
    }
    if (scene.grid_height) {
        const Pose floor{{0, *scene.grid_height, 0}, glm::angleAxis(glm::radians(-90.0F), glm::vec3{1, 0, 0})};
        draw_quad(uploader, uploader.pipelines.grid, constants, floor, glm::vec2{grid_half_size});
    }
    if (scene.gizmos.empty()) {
        return;
    }
    // With the depth gone, gizmos show through the skin and still hide one another.
    commands.clearAttachments(vk::ClearAttachment{.aspectMask = vk::ImageAspectFlagBits::eDepth},
                              vk::ClearRect{area, 0, 1});
    commands.bindPipeline(vk::PipelineBindPoint::eGraphics, uploader.pipelines.capsule);
    commands.bindVertexBuffers(0, data.buffer.handle(), {std::span{matrices_}.size_bytes()});
    draw_capsules(uploader, constants, scene.gizmos);
}

} // namespace handscope::render
