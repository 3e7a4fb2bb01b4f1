#version 450
#include "common.glsl"

layout(location = 0) in vec3 to_eye;
layout(location = 1) in vec3 normal;
layout(location = 2) flat in vec4 tone;
layout(location = 3) flat in float hollowness;
layout(location = 0) out vec4 color;

void main() {
    float facing = clamp(dot(normalize(normal), normalize(to_eye)), 0.0, 1.0);
    float outline = 0.07 + 0.85 * pow(1.0 - facing, 2.0);
    color = to_target(tone.rgb * mix(0.5 + 0.5 * facing, 1.0, hollowness), tone.a * mix(1.0, outline, hollowness));
}
