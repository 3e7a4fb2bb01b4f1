#include "render/pipelines.hpp"

#include "render/memory.hpp"
#include "render/scene.hpp"

#include <array>

namespace handscope::embedded {
std::span<const std::byte> mesh_vert();
std::span<const std::byte> mesh_frag();
std::span<const std::byte> capsule_vert();
std::span<const std::byte> capsule_frag();
std::span<const std::byte> quad_vert();
std::span<const std::byte> grid_frag();
std::span<const std::byte> billboard_frag();
} // namespace handscope::embedded

namespace handscope::render {

namespace {

using Attribute = vk::VertexInputAttributeDescription;
using enum vk::ShaderStageFlagBits;

struct Recipe {
    std::span<const std::byte> vertex_shader;
    std::span<const std::byte> fragment_shader;
    std::vector<vk::VertexInputBindingDescription> bindings;
    std::vector<Attribute> attributes;
    vk::PrimitiveTopology topology = vk::PrimitiveTopology::eTriangleList;
    vk::CullModeFlags culling;
    bool blends = false;
    bool writes_depth = true;
};

vk::raii::DescriptorSetLayout make_set_layout(const Device& device, vk::DescriptorType type,
                                              vk::ShaderStageFlags stage) {
    const vk::DescriptorSetLayoutBinding binding{.descriptorType = type, .descriptorCount = 1, .stageFlags = stage};
    return {device.logical, vk::DescriptorSetLayoutCreateInfo{}.setBindings(binding)};
}

vk::raii::PipelineLayout make_layout(const Device& device, const std::array<vk::DescriptorSetLayout, 2>& sets) {
    const vk::PushConstantRange constants{eVertex | eFragment, 0, sizeof(DrawConstants)};
    return {device.logical, vk::PipelineLayoutCreateInfo{}.setSetLayouts(sets).setPushConstantRanges(constants)};
}

vk::raii::Pipeline make_pipeline(const Device& device, vk::PipelineLayout layout, vk::Format target,
                                 const Recipe& recipe) {
    const auto load = [&](std::span<const std::byte> code) {
        return device.logical.createShaderModule(
            {.codeSize = code.size(), .pCode = reinterpret_cast<const std::uint32_t*>(code.data())});
    };
    const vk::raii::ShaderModule vertex = load(recipe.vertex_shader);
    const vk::raii::ShaderModule fragment = load(recipe.fragment_shader);
    const std::array<vk::PipelineShaderStageCreateInfo, 2> stages{
        {{.stage = eVertex, .module = vertex, .pName = "main"},
         {.stage = eFragment, .module = fragment, .pName = "main"}}};
    const auto input = vk::PipelineVertexInputStateCreateInfo{}
                           .setVertexBindingDescriptions(recipe.bindings)
                           .setVertexAttributeDescriptions(recipe.attributes);
    const vk::PipelineInputAssemblyStateCreateInfo assembly{.topology = recipe.topology};
    const vk::PipelineViewportStateCreateInfo viewport{.viewportCount = 1, .scissorCount = 1};
    const vk::PipelineRasterizationStateCreateInfo raster{.cullMode = recipe.culling, .lineWidth = 1};
    const vk::PipelineMultisampleStateCreateInfo samples{.rasterizationSamples = msaa_samples};
    const vk::PipelineDepthStencilStateCreateInfo depth{.depthTestEnable = vk::True,
                                                        .depthWriteEnable = recipe.writes_depth ? vk::True : vk::False,
                                                        .depthCompareOp = vk::CompareOp::eGreaterOrEqual};
    using enum vk::ColorComponentFlagBits;
    // Alpha keeps the clear value, so that every target is opaque.
    const vk::PipelineColorBlendAttachmentState over{.blendEnable = recipe.blends ? vk::True : vk::False,
                                                     .srcColorBlendFactor = vk::BlendFactor::eSrcAlpha,
                                                     .dstColorBlendFactor = vk::BlendFactor::eOneMinusSrcAlpha,
                                                     .dstAlphaBlendFactor = vk::BlendFactor::eOne,
                                                     .colorWriteMask = eR | eG | eB | eA};
    const auto blend = vk::PipelineColorBlendStateCreateInfo{}.setAttachments(over);
    const std::array changing{vk::DynamicState::eViewport, vk::DynamicState::eScissor};
    const auto dynamic = vk::PipelineDynamicStateCreateInfo{}.setDynamicStates(changing);
    const auto formats =
        vk::PipelineRenderingCreateInfo{.depthAttachmentFormat = depth_format}.setColorAttachmentFormats(target);
    return {device.logical, nullptr,
            vk::GraphicsPipelineCreateInfo{.pNext = &formats,
                                           .pVertexInputState = &input,
                                           .pInputAssemblyState = &assembly,
                                           .pViewportState = &viewport,
                                           .pRasterizationState = &raster,
                                           .pMultisampleState = &samples,
                                           .pDepthStencilState = &depth,
                                           .pColorBlendState = &blend,
                                           .pDynamicState = &dynamic,
                                           .layout = layout}
                .setStages(stages)};
}

} // namespace

Pipelines::Pipelines(const Device& device, vk::Format target)
    : matrices_layout{make_set_layout(device, vk::DescriptorType::eStorageBuffer, eVertex)},
      texture_layout{make_set_layout(device, vk::DescriptorType::eCombinedImageSampler, eFragment)},
      layout{make_layout(device, {matrices_layout, texture_layout})},
      sampler{device.logical,
              {.magFilter = vk::Filter::eLinear,
               .minFilter = vk::Filter::eLinear,
               .mipmapMode = vk::SamplerMipmapMode::eLinear,

               .maxLod = vk::LodClampNone}} {
    constexpr auto vec2 = vk::Format::eR32G32Sfloat;
    constexpr auto vec3 = vk::Format::eR32G32B32Sfloat;
    constexpr auto vec4 = vk::Format::eR32G32B32A32Sfloat;
    constexpr auto strip = vk::PrimitiveTopology::eTriangleStrip;
    const auto make = [&](const Recipe& recipe) { return make_pipeline(device, layout, target, recipe); };
    // Both faces are drawn: broken rigs turn meshes inside out, and users need to see that.
    mesh = make({.vertex_shader = embedded::mesh_vert(),
                 .fragment_shader = embedded::mesh_frag(),
                 .bindings = {{0, sizeof(Vertex), vk::VertexInputRate::eVertex}},
                 .attributes = {{0, 0, vec3, offsetof(Vertex, position)},
                                {1, 0, vec3, offsetof(Vertex, normal)},
                                {2, 0, vec2, offsetof(Vertex, uv)},
                                {3, 0, vk::Format::eR16G16B16A16Uint, offsetof(Vertex, nodes)},
                                {4, 0, vec4, offsetof(Vertex, weights)}}});
    capsule = make({.vertex_shader = embedded::capsule_vert(),
                    .fragment_shader = embedded::capsule_frag(),
                    .bindings = {{0, sizeof(Capsule), vk::VertexInputRate::eInstance}},
                    .attributes = {{0, 0, vec4, offsetof(Capsule, from)},
                                   {1, 0, vec4, offsetof(Capsule, to)},
                                   {2, 0, vec4, offsetof(Capsule, color)}},
                    .topology = strip,
                    .culling = vk::CullModeFlagBits::eBack,
                    .blends = true});
    grid = make({.vertex_shader = embedded::quad_vert(),
                 .fragment_shader = embedded::grid_frag(),
                 .topology = strip,
                 .blends = true,
                 .writes_depth = false});
    billboard = make(
        {.vertex_shader = embedded::quad_vert(), .fragment_shader = embedded::billboard_frag(), .topology = strip});
}

Descriptor::Descriptor(const Device& device, vk::DescriptorSetLayout layout, vk::DescriptorType type) : pool_{nullptr} {
    const vk::DescriptorPoolSize size{type, 1};
    pool_ = {device.logical,
             vk::DescriptorPoolCreateInfo{.flags = vk::DescriptorPoolCreateFlagBits::eFreeDescriptorSet, .maxSets = 1}
                 .setPoolSizes(size)};
    set_ = device.logical
               .allocateDescriptorSets(vk::DescriptorSetAllocateInfo{.descriptorPool = pool_}.setSetLayouts(layout))
               .front()
               .release();
}

} // namespace handscope::render
