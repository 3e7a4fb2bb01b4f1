#version 450
#include "common.glsl"

layout(location = 0) out vec2 corner;

void main() {
    corner = 2.0 * vec2(gl_VertexIndex % 2, gl_VertexIndex / 2) - 1.0;
    gl_Position = draw.to_clip * vec4(corner, 0.0, 1.0);
}
