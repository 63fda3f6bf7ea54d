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
    ivec2 load_Steps_result = load_Steps(0u);
    store_Out(0u, textureGatherOffset(Flat_Near, vec2(0.25, 0.25), load_Steps_result));
    ivec2 load_Steps_result_1 = load_Steps(1u);
    vec2 t = 0.25 + vec2(load_Steps_result) / vec2(uvec2(textureSize(Flat_Near, 0)));
    vec2 t_1 = 0.25 + vec2(load_Steps_result_1) / vec2(uvec2(textureSize(Flat_Near, 0)));
    vec2 t_2 = 0.25 + vec2(load_Steps(2u)) / vec2(uvec2(textureSize(Flat_Near, 0)));
    vec2 t_3 = 0.25 + vec2(load_Steps_result_1) / vec2(uvec2(textureSize(Flat_Near, 0)));
    vec4 Flat_texel = vec4(textureGather(Flat_Near, t).x, textureGather(Flat_Near, t_1).y, textureGather(Flat_Near, t_2).z, textureGather(Flat_Near, t_3).w);
    store_Out(1u, Flat_texel);
    uvec3 t_4 = uvec3(ivec3(load_Steps_result_1, 1)) + uvec3(1u, 1u, 0u);
    uvec2 t_5 = uvec2(load_Steps_result) + uvec2(1u, 0xffffffffu);
    vec4 Layers_texel = vec4(all(lessThan(t_4, uvec3(textureSize(Layers, 0)))) ? texelFetch(Layers, ivec3(t_4), 0).x : 0.0, all(lessThan(t_5, uvec2(textureSize(Flat_Near, 0)))) ? texelFetch(Flat_Near, ivec2(t_5), 0).x : 0.0, 0.0, 0.0);
    store_Out(2u, Layers_texel);
}
