#version 450
#include "common.glsl"

layout(location = 0) in vec4 from_and_radius;
layout(location = 1) in vec4 to_and_hollowness;
layout(location = 2) in vec4 color;

layout(location = 0) out vec3 out_to_eye;
layout(location = 1) out vec3 out_normal;
layout(location = 2) flat out vec4 out_color;
layout(location = 3) flat out float out_hollowness;

const float pi = 3.14159265;

// One strip of bands from pole to pole. Each band repeats its last column to hop to the next unseen.
void main() {
    int segments = draw.segments;
    int rings_per_end = segments / 4 + 1;
    int band = gl_VertexIndex / (2 * (segments + 2));
    int within = gl_VertexIndex % (2 * (segments + 2));
    int ring = band + (within >= 2 * (segments + 1) ? 1 : within % 2);
    float around = 2.0 * pi * float(min(within / 2, segments) % segments) / segments;
    bool far_end = ring >= rings_per_end;
    float latitude = 0.5 * pi * (float(ring - (far_end ? 1 : 0)) / (rings_per_end - 1) - 1.0);

    vec3 from = from_and_radius.xyz;
    vec3 to = to_and_hollowness.xyz;
    // A sphere turns its pole to the eye, which gives it the roundest outline.
    vec3 axis = normalize(from == to ? draw.eye - from : to - from);
    vec3 u = normalize(cross(axis, abs(axis.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    vec3 normal = cos(latitude) * (cos(around) * u + sin(around) * cross(u, axis)) + sin(latitude) * axis;
    vec3 world = (far_end ? to : from) + from_and_radius.w * normal;

    out_to_eye = draw.eye - world;
    out_normal = normal;
    out_color = color;
    out_hollowness = to_and_hollowness.w;
    gl_Position = draw.to_clip * vec4(world, 1.0);
}
