#version 460
// storage_block(1) In_block: register(t0)
// storage_block(0) Out_block: register(u0)
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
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
    uint t = 85u << (gl_LocalInvocationIndex & 1u);
    uvec4 t_1;
    while (true) {
        uint value_2 = subgroupBroadcastFirst(value_1);
        bool t_2 = value_1 == value_2;
        uvec4 t_3 = subgroupBallot(t_2);
        if (t_2) {
            t_1 = t_3;
            break;
        }
    }
    put(t_1.x);
    uvec4 mask = uvec4(t, 0u, 0u, 0u);
    uvec4 t_2 = subgroupBallot(true);
    uvec4 t_3 = mask & t_2;
    uint t_4;
    while (true) {
        uvec4 t_5 = subgroupBroadcastFirst(t_3);
        bvec4 t_6 = equal(t_3, t_5);
        bool t_7 = ((t_6.x && t_6.y) && t_6.z) && t_6.w;
        uint t_8 = subgroupExclusiveAdd(t_7 ? value_1 : 0u);
        if (t_7) {
            t_4 = t_8;
            break;
        }
    }
    put(t_4);
    uvec4 t_5 = subgroupBallot(true);
    uvec4 t_6 = mask & t_5;
    uint t_7;
    while (true) {
        uvec4 t_8 = subgroupBroadcastFirst(t_6);
        bvec4 t_9 = equal(t_6, t_8);
        bool t_10 = ((t_9.x && t_9.y) && t_9.z) && t_9.w;
        uint t_11 = subgroupExclusiveMul(t_10 ? value_1 : 1u);
        if (t_10) {
            t_7 = t_11;
            break;
        }
    }
    put(t_7);
    uvec4 t_8 = subgroupBallot(true);
    uvec4 t_9 = mask & t_8;
    uint t_10;
    while (true) {
        uvec4 t_11 = subgroupBroadcastFirst(t_9);
        bvec4 t_12 = equal(t_9, t_11);
        bool t_13 = ((t_12.x && t_12.y) && t_12.z) && t_12.w;
        uint t_14 = subgroupExclusiveAnd(t_13 ? value_1 : 0xffffffffu);
        if (t_13) {
            t_10 = t_14;
            break;
        }
    }
    put(t_10 & 15u);
    uvec4 t_11 = subgroupBallot(true);
    uvec4 t_12 = mask & t_11;
    uint t_13;
    while (true) {
        uvec4 t_14 = subgroupBroadcastFirst(t_12);
        bvec4 t_15 = equal(t_12, t_14);
        bool t_16 = ((t_15.x && t_15.y) && t_15.z) && t_15.w;
        uint t_17 = subgroupExclusiveOr(t_16 ? value_1 : 0u);
        if (t_16) {
            t_13 = t_17;
            break;
        }
    }
    put(t_13);
    uvec4 t_14 = subgroupBallot(true);
    uvec4 t_15 = mask & t_14;
    uint t_16;
    while (true) {
        uvec4 t_17 = subgroupBroadcastFirst(t_15);
        bvec4 t_18 = equal(t_15, t_17);
        bool t_19 = ((t_18.x && t_18.y) && t_18.z) && t_18.w;
        uint t_20 = subgroupExclusiveXor(t_19 ? value_1 : 0u);
        if (t_19) {
            t_16 = t_20;
            break;
        }
    }
    put(t_16);
    bool t_17 = value_1 > 2u;
    uvec4 t_18 = subgroupBallot(true);
    uvec4 t_19 = mask & t_18;
    uint t_20;
    while (true) {
        uvec4 t_21 = subgroupBroadcastFirst(t_19);
        bvec4 t_22 = equal(t_19, t_21);
        bool t_23 = ((t_22.x && t_22.y) && t_22.z) && t_22.w;
        uint t_24 = subgroupBallotExclusiveBitCount(subgroupBallot(t_23 && t_17));
        if (t_23) {
            t_20 = t_24;
            break;
        }
    }
    put(t_20);
}
