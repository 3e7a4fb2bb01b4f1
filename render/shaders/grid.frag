#version 450
#include "common.glsl"

layout(location = 0) in vec2 corner;
layout(location = 0) out vec4 color;

const float half_size = 6.0;

// Lines one pixel wide, which fade out before they crowd together.
float lines(vec2 cells) {
    vec2 pixel = fwidth(cells);
    vec2 away = abs(fract(cells + 0.5) - 0.5) / pixel;
    return (1.0 - min(min(away.x, away.y), 1.0)) * (1.0 - smoothstep(0.04, 0.25, max(pixel.x, pixel.y)));
}

void main() {
    vec2 metres = corner * half_size;
    float strength = max(0.10 * lines(metres * 10.0), 0.28 * lines(metres));
    color = to_target(vec3(0.20, 0.24, 0.32), strength * (1.0 - smoothstep(0.3, 1.0, length(corner))));
}
