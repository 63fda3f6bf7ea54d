#version 460
// storage_block(1) In_block: register(t0)
// storage_block(0) Out_block: register(u0)
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_KHR_shader_subgroup_shuffle : require

layout(local_size_x = 4) in;

struct Vertex_packed {
    float uv[2];
    uint isOn;
};

layout(std430, binding = 1) readonly buffer In_block { Vertex_packed In[]; };
layout(std430, binding = 0) buffer Out_block { float Out[]; };

void main() {
    bool is_in_In = gl_LocalInvocationIndex < uint(In.length());
    vec2 uv_value = vec2(0.0);
    if (is_in_In) {
        float uv_value_1[2] = In[gl_LocalInvocationIndex].uv;
        uv_value = vec2(uv_value_1[0], uv_value_1[1]);
    }
    float slope = 0.0;
    if (bool(is_in_In ? In[gl_LocalInvocationIndex].isOn : 0u)) {
        uint t = gl_SubgroupInvocationID & 2u;
        vec2 t_1 = subgroupShuffle(uv_value, (gl_SubgroupInvocationID & 0xfffffffcu) | (t | 1u));
        vec2 t_2 = subgroupShuffle(uv_value, (gl_SubgroupInvocationID & 0xfffffffcu) | t);
        slope = (t_1 - t_2).x;
    }
    if (gl_LocalInvocationIndex < uint(Out.length())) {
        Out[gl_LocalInvocationIndex] = slope;
    }
}
