#version 460
// texture(0) Pictured: register(s0)
// storage_block(1) Out_block: register(u1)

layout(local_size_x = 1) in;

layout(binding = 0) uniform sampler2D Pictured;
layout(std430, binding = 1) buffer Out_block { float Out[]; };

void store_Out(uint index, float value) {
    if (index < uint(Out.length())) {
        Out[index] = value;
    }
}

void main() {
    vec4 Pictured_texel = textureLod(Pictured, vec2(0.75, 0.5), 0.0);
    store_Out(0u, Pictured_texel.x);
    store_Out(1u, Pictured_texel.y);
    store_Out(2u, Pictured_texel.z);
    store_Out(3u, Pictured_texel.w);
    vec2 t = Pictured_texel.xy + Pictured_texel.zw;
    store_Out(4u, t.x);
    store_Out(5u, t.y);
}
