#version 460
// texture(0) Colours_Nearest: register(t0); with register(s0)
// texture(1) Depths_Nearer: register(t1); with register(s1)
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 1) in;

layout(binding = 0) uniform sampler2D Colours_Nearest;
layout(binding = 1) uniform sampler2DShadow Depths_Nearer;
layout(std430, binding = 0) buffer Out_block { vec4 Out[]; };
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
