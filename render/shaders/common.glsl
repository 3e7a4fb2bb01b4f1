layout(push_constant) uniform DrawConstants {
    mat4 to_clip;
    vec3 eye;
    float encode_srgb;
    vec4 color;
    vec4 tint;
    uint first_matrix;
    int weights_of;
    float alpha_cutoff;
    int segments;
} draw;

vec4 to_target(vec3 linear, float alpha) {
    vec3 srgb = mix(12.92 * linear, 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, linear));
    // Blending in linear light looks more opaque on a dark ground, so alpha is bent to match.
    return vec4(mix(linear, srgb, draw.encode_srgb), mix(pow(alpha, 1.7), alpha, draw.encode_srgb));
}
