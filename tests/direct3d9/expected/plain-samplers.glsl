#version 460
// texture(0) Pictured: register(s0)
// storage_block(1) Out_block: register(u1)

layout(local_size_x = 1) in;

layout(binding = 0) uniform sampler2D Pictured;
layout(std430, binding = 1) buffer Out_block { float Out[]; };

void main() {
    vec4 Pictured_texel = textureLod(Pictured, vec2(0.75, 0.5), 0.0);
    if (0u < uint(Out.length())) {
        Out[0] = Pictured_texel.x;
    }
    if (1u < uint(Out.length())) {
        Out[1] = Pictured_texel.y;
    }
    if (2u < uint(Out.length())) {
        Out[2] = Pictured_texel.z;
    }
    if (3u < uint(Out.length())) {
        Out[3] = Pictured_texel.w;
    }
    vec2 t = Pictured_texel.xy + Pictured_texel.zw;
    if (4u < uint(Out.length())) {
        Out[4] = t.x;
    }
    if (5u < uint(Out.length())) {
        Out[5] = t.y;
    }
}
