#version 450
#include "common.glsl"

layout(set = 1, binding = 0) uniform sampler2D picture;

layout(location = 0) in vec2 corner;
layout(location = 0) out vec4 color;

void main() {
    // The bias keeps text crisp at the price of a little shimmer.
    color = to_target(texture(picture, 0.5 + vec2(0.5, -0.5) * corner, -0.6).rgb, 1.0);
}
