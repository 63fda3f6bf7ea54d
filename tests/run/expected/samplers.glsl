#version 460
// Written by hlslc.
// threads: 1 x 1 x 1
// texture(0) Ramp_Smooth: Ramp, register(t0, space0); with Smooth, register(s0, space0)
// texture(1) Ramp_Tiled: Ramp, register(t0, space0); with Tiled, register(s1, space0)
// texture(2) Ramp_Framed: Ramp, register(t0, space0); with Framed, register(s2, space0)
// texture(3) Ramp_Nearer: Ramp, register(t0, space0); with Nearer, register(s3, space0)
// image(0) Out: Out, register(u0, space0)

layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(binding = 0) uniform sampler2D Ramp_Smooth;
layout(binding = 1) uniform sampler2D Ramp_Tiled;
layout(binding = 2) uniform sampler2D Ramp_Framed;
layout(binding = 3) uniform sampler2DShadow Ramp_Nearer;
layout(binding = 0) uniform writeonly image2D Out;

void main() {
    imageStore(Out, ivec2(0, 0), vec4(textureLod(Ramp_Smooth, vec2(0.5, 0.5), 0.0).x, textureLod(Ramp_Smooth, vec2(1.25, 0.5), 0.0).x, textureLod(Ramp_Tiled, vec2(1.25, 0.5), 0.0).x, textureLod(Ramp_Framed, vec2(1.25, 0.5), 0.0).x));
    imageStore(Out, ivec2(1, 0), vec4(textureLod(Ramp_Nearer, vec3(vec2(0.25, 0.5), 0.5), 0.0), textureLod(Ramp_Nearer, vec3(vec2(0.75, 0.5), 0.5), 0.0), 0.0, 0.0));
}
