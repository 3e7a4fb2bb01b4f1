#version 450
#include "common.glsl"

layout(set = 1, binding = 0) uniform sampler2D base_color;

layout(location = 0) in vec3 to_eye;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in float weight;
layout(location = 0) out vec4 color;

// Dark blue through orange to pale yellow, so that it also reads by brightness alone.
vec3 heat(float amount) {
    return amount < 0.5 ? mix(vec3(0.03, 0.05, 0.16), vec3(0.85, 0.16, 0.05), 2.0 * amount)
                        : mix(vec3(0.85, 0.16, 0.05), vec3(1.0, 0.9, 0.3), 2.0 * amount - 1.0);
}

void main() {
    vec4 surface = draw.color * texture(base_color, uv);
    if (surface.a < draw.alpha_cutoff) {
        discard;
    }
    vec3 albedo = draw.weights_of >= 0 ? heat(weight) : mix(surface.rgb, draw.tint.rgb, draw.tint.a);

    vec3 view = normalize(to_eye);
    vec3 n = normalize(gl_FrontFacing ? normal : -normal);
    // The key light hangs above the viewer, so the side being looked at is never dark.
    vec3 key = normalize(view + vec3(0.0, 0.9, 0.0) + 0.55 * cross(view, vec3(0.0, 1.0, 0.0)));
    float diffuse = max(dot(n, key) + 0.15, 0.0) / 1.15;
    float sky = 0.10 + 0.05 * n.y;
    float gloss = pow(max(dot(n, normalize(key + view)), 0.0), 28.0);
    float rim = pow(1.0 - min(abs(dot(n, view)), 1.0), 3.0);
    vec3 lit = albedo * (diffuse * vec3(0.88, 0.85, 0.80) + sky * vec3(0.85, 0.95, 1.2));
    color = to_target(lit + 0.05 * gloss + rim * vec3(0.03, 0.045, 0.07), 1.0);
}
