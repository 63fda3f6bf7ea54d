#version 460
// storage_block(1) In_block: register(t0)
// storage_block(0) Out_block: register(u0)
#extension GL_KHR_shader_subgroup_basic : require

layout(local_size_x = 8) in;

layout(std430, binding = 1) readonly buffer In_block { uint In[]; };
layout(std430, binding = 0) buffer Out_block { uint Out[]; };
uint next = 0u;

void put(uint value) {
    uint next_value = next;
    if (next_value < uint(Out.length())) {
        Out[next_value] = value;
    }
    next = next_value + 8u;
}

void main() {
    next = gl_LocalInvocationIndex;
    uint value = uint(In.length());
    uint value_1 = gl_LocalInvocationIndex < value ? In[gl_LocalInvocationIndex] : 0u;
    put(gl_NumSubgroups);
    put(value_1 + gl_SubgroupID);
}
