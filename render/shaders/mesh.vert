#version 450
#include "common.glsl"

layout(set = 0, binding = 0) readonly buffer Skin { mat4 matrices[]; };

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in uvec4 nodes;
layout(location = 4) in vec4 weights;

layout(location = 0) out vec3 out_to_eye;
layout(location = 1) out vec3 out_normal;
layout(location = 2) out vec2 out_uv;
layout(location = 3) out float out_weight;

void main() {
    uvec4 at = nodes + draw.first_matrix;
    mat4 skin = weights.x * matrices[at.x] + weights.y * matrices[at.y] + weights.z * matrices[at.z] +
                weights.w * matrices[at.w];
    vec3 world = (skin * vec4(position, 1.0)).xyz;
    out_to_eye = draw.eye - world;
    out_normal = normalize(mat3(skin) * normal);
    out_uv = uv;
    out_weight = dot(weights, vec4(equal(ivec4(nodes), ivec4(draw.weights_of))));
    gl_Position = draw.to_clip * vec4(world, 1.0);
}
