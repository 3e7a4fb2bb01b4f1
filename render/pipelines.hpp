#pragma once

#include "render/device.hpp"

#include <glm/glm.hpp>

namespace handscope::render {

inline constexpr vk::SampleCountFlagBits msaa_samples = vk::SampleCountFlagBits::e4;

/// The push constants of shaders/common.glsl.
struct DrawConstants {
    glm::mat4 to_clip{1};
    glm::vec3 eye{0};
    /// 1 where the target does not encode sRGB by itself.
    float encode_srgb = 0;
    glm::vec4 color{1};
    glm::vec4 tint{0};
    std::uint32_t first_matrix = 0;
    std::int32_t weights_of = -1;
    float alpha_cutoff = 0;
    /// How many sides a capsule has.
    std::int32_t segments = 0;
};

/// All share one layout: set 0 holds the skin matrices and set 1 a texture.
struct Pipelines {
    Pipelines(const Device& device, vk::Format target);

    vk::raii::DescriptorSetLayout matrices_layout;
    vk::raii::DescriptorSetLayout texture_layout;
    vk::raii::PipelineLayout layout;
    vk::raii::Sampler sampler;
    vk::raii::Pipeline mesh{nullptr};
    vk::raii::Pipeline capsule{nullptr};
    vk::raii::Pipeline grid{nullptr};
    vk::raii::Pipeline billboard{nullptr};
};

/// A descriptor set with one binding, in a pool of its own.
class Descriptor {
public:
    Descriptor(const Device& device, vk::DescriptorSetLayout layout, vk::DescriptorType type);

    vk::DescriptorSet set() const { return set_; }

private:
    vk::raii::DescriptorPool pool_;
    vk::DescriptorSet set_;
};

} // namespace handscope::render
