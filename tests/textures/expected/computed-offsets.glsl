#version 460
// texture(0) Flat_Near: register(t0); with register(s0)
// texture(1) Layers: register(t1)
// storage_block(1) Steps_block: register(t2)
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 1) in;

layout(binding = 0) uniform sampler2D Flat_Near;
layout(binding = 1) uniform sampler2DArray Layers;
layout(std430, binding = 1) readonly buffer Steps_block { ivec2 Steps[]; };
layout(std430, binding = 0) buffer Out_block { vec4 Out[]; };

ivec2 load_Steps(uint index) {
    return index < uint(Steps.length()) ? Steps[index] : ivec2(0);
}

void store_Out(uint index, vec4 value) {
    if (index < uint(Out.length())) {
        Out[index] = value;
    }
}

void main() {
    ivec2 Steps_value = load_Steps(0u);
    store_Out(0u, textureGatherOffset(Flat_Near, vec2(0.25, 0.25), Steps_value));
    ivec2 Steps_value_1 = load_Steps(1u);
    store_Out(1u, vec4(textureGatherOffset(Flat_Near, vec2(0.25, 0.25), Steps_value).x, textureGatherOffset(Flat_Near, vec2(0.25, 0.25), Steps_value_1).y, textureGatherOffset(Flat_Near, vec2(0.25, 0.25), load_Steps(2u)).z, textureGatherOffset(Flat_Near, vec2(0.25, 0.25), Steps_value_1).w));
    uvec3 t = uvec3(ivec3(Steps_value_1, 1)) + uvec3(1u, 1u, 0u);
    uvec2 t_1 = uvec2(Steps_value) + uvec2(1u, 0xffffffffu);
    vec4 Layers_texel = vec4(all(lessThan(t, uvec3(textureSize(Layers, 0)))) ? texelFetch(Layers, ivec3(t), 0).x : 0.0, all(lessThan(t_1, uvec2(textureSize(Flat_Near, 0)))) ? texelFetch(Flat_Near, ivec2(t_1), 0).x : 0.0, 0.0, 0.0);
    store_Out(2u, Layers_texel);
}
