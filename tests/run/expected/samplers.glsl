#version 460
// texture(0) Ramp_Smooth: register(t0); with register(s0)
// texture(1) Ramp_Tiled: register(t0); with register(s1)
// texture(2) Ramp_Framed: register(t0); with register(s2)
// texture(3) Ramp_Nearer: register(t0); with register(s3)
// image(0) Out: register(u0)

layout(local_size_x = 1) in;

layout(binding = 0) uniform sampler2D Ramp_Smooth;
layout(binding = 1) uniform sampler2D Ramp_Tiled;
layout(binding = 2) uniform sampler2D Ramp_Framed;
layout(binding = 3) uniform sampler2DShadow Ramp_Nearer;
layout(binding = 0) uniform writeonly image2D Out;

void main() {
    imageStore(Out, ivec2(0, 0), vec4(textureLod(Ramp_Smooth, vec2(0.5, 0.5), 0.0).x, textureLod(Ramp_Smooth, vec2(1.25, 0.5), 0.0).x, textureLod(Ramp_Tiled, vec2(1.25, 0.5), 0.0).x, textureLod(Ramp_Framed, vec2(1.25, 0.5), 0.0).x));
    imageStore(Out, ivec2(1, 0), vec4(textureLod(Ramp_Nearer, vec3(vec2(0.25, 0.5), 0.5), 0.0), textureLod(Ramp_Nearer, vec3(vec2(0.75, 0.5), 0.5), 0.0), 0.0, 0.0));
}
