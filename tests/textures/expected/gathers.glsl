#version 460
// Written by hlslc.
// threads: 1 x 1 x 1
// texture(0) Colours_Nearest: Colours, register(t0, space0); with Nearest, register(s0, space0)
// texture(1) Depths_Nearer: Depths, register(t1, space0); with Nearer, register(s1, space0)
// storage_block(0) Out_block: Out, register(u0, space0)

layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(binding = 0) uniform sampler2D Colours_Nearest;
layout(binding = 1) uniform sampler2DShadow Depths_Nearer;
layout(std430, binding = 0) buffer Out_block {
    vec4 Out[];
};

uint next = 0u;

void put(vec4 value) {
    uint next_1 = next;
    next = next_1 + 1u;
    if (next_1 < uint(Out.length())) {
        Out[next_1] = value;
    }
}

void main() {
    vec4 Colours_texel = textureGather(Colours_Nearest, vec2(0.5, 0.5));
    put(Colours_texel);
    put(textureGatherOffset(Colours_Nearest, vec2(0.5, 0.5), ivec2(1, -1)));
    put(Colours_texel);
    put(textureGather(Colours_Nearest, vec2(0.5, 0.5), 1));
    put(textureGather(Colours_Nearest, vec2(0.5, 0.5), 2));
    put(textureGather(Colours_Nearest, vec2(0.5, 0.5), 3));
    put(textureGather(Depths_Nearer, vec2(0.5, 0.5), 0.25));
    put(textureGather(Depths_Nearer, vec2(0.5, 0.5), 0.5));
    put(textureGatherOffset(Depths_Nearer, vec2(0.5, 0.5), 0.75, ivec2(1, 0)));
}
