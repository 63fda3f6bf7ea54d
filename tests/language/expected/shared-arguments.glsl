#version 460
// storage_block(0) Rows_block: register(u0)
// storage_block(1) Out_block: register(u1)

layout(local_size_x = 4) in;

struct Row {
    uint cells[4];
};

layout(std430, binding = 0) buffer Rows_block { Row Rows[]; };
layout(std430, binding = 1) buffer Out_block { uint Out[]; };
struct Tally {
    uint owner;
    uint count;
    uvec2 pair;
};

shared Tally tally;
shared uint slots[4];

uint next(uint lane) {
    return lane + 1u;
}

void setOne(inout uvec2 pair, uint lane) {
    if (lane == 2u) {
        pair.x = 9u;
    }
    if (lane == 3u) {
        pair.y = 8u;
    }
}

void main() {
    if (gl_LocalInvocationIndex == 0u) {
        tally = Tally(0u, 0u, uvec2(0u));
    }
    slots[gl_LocalInvocationIndex] = next(gl_LocalInvocationIndex);
    memoryBarrierShared();
    barrier();
    uint slots_value = slots[next(gl_LocalInvocationIndex) % 4u];
    if (gl_LocalInvocationIndex < uint(Out.length())) {
        Out[gl_LocalInvocationIndex] = slots_value;
    }
    if (gl_LocalInvocationIndex == 1u) {
        tally.owner = 7u;
    }
    atomicAdd(tally.count, 1u);
    memoryBarrierShared();
    barrier();
    uvec2 pair_value = tally.pair;
    uvec2 pair_value_1 = pair_value.yx;
    setOne(pair_value_1, gl_LocalInvocationIndex);
    if (pair_value_1.x != pair_value.y) {
        tally.pair.y = pair_value_1.x;
    }
    if (pair_value_1.y != pair_value.x) {
        tally.pair.x = pair_value_1.y;
    }
    uint t = gl_LocalInvocationIndex + 5u;
    if (0u < uint(Rows.length()) && gl_LocalInvocationIndex < 4u) {
        Rows[0].cells[gl_LocalInvocationIndex] = t;
    }
    memoryBarrierShared();
    barrier();
    uvec2 pair_value_2 = tally.pair;
    uint pair_value_3 = gl_LocalInvocationIndex == 3u ? pair_value_2.y : gl_LocalInvocationIndex == 2u ? pair_value_2.x : gl_LocalInvocationIndex == 1u ? tally.count : tally.owner;
    uint t_1 = gl_LocalInvocationIndex + 4u;
    if (t_1 < uint(Out.length())) {
        Out[t_1] = pair_value_3;
    }
}
