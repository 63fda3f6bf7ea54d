#version 460
// texture(0) Pairs: register(t0)
// image(1) Image: register(u1)
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 1) in;

layout(binding = 0) uniform samplerBuffer Pairs;
layout(r32f, binding = 1) uniform readonly image2D Image;
layout(std430, binding = 0) buffer Out_block { vec2 Out[]; };
uint next = 0u;

void put(vec2 value) {
    uint next_1 = next;
    next = next_1 + 1u;
    if (next_1 < uint(Out.length())) {
        Out[next_1] = value;
    }
}

void main() {
    put(1u < uint(textureSize(Pairs)) ? texelFetch(Pairs, 1).xy : vec2(0.0));
    put(vec2(imageLoad(Image, ivec2(1, 0)).x));
}
