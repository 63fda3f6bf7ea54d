// Written by hlslc.
// language: Metal 2.1
// entry: kernel main0
// threads: 1 x 1 x 1
// buffer(0): Out, register(u0, space0)
// buffer(1): buffer sizes

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

struct Counter {
    int count;
};

static int pick(int x) {
    return 1;
}

static int pick_1(float x) {
    return 2;
}

static int pick_2(float2 x, int extra) {
    return extra;
}

static int copies(thread int& x, thread int& shared_value) {
    x = 2;
    return shared_value;
}

static void number(thread int2& pair) {
    pair = int2(10, 20);
}

[[max_total_threads_per_threadgroup(1)]]
kernel void main0(
    device int* Out [[buffer(0)]],
    constant uint* buffer_sizes [[buffer(1)]])
{
    int shared_value = 1;
    uint Out_size = buffer_sizes[0];
    int pick_result = pick(1);
    if (0u < Out_size / 4u) {
        Out[0] = pick_result;
    }
    int pick_result_1 = pick_1(1.0);
    if (1u < Out_size / 4u) {
        Out[1] = pick_result_1;
    }
    int pick_result_2 = pick_2(float2(1.0, 2.0), 3);
    if (2u < Out_size / 4u) {
        Out[2] = pick_result_2;
    }
    int shared_value_value = shared_value;
    int copies_result = copies(shared_value_value, shared_value);
    shared_value = shared_value_value;
    if (3u < Out_size / 4u) {
        Out[3] = copies_result;
    }
    int2 t = int2(0);
    number(t);
    if (4u < Out_size / 4u) {
        Out[4] = t.y;
    }
    if (5u < Out_size / 4u) {
        Out[5] = t.x;
    }
    int shared_value_value_1 = shared_value;
    if (6u < Out_size / 4u) {
        Out[6] = shared_value_value_1;
    }
    array<Counter, 2> counters = array<Counter, 2>{Counter{}, Counter{4}};
    int t_1 = int(uint(shared_value) - 1u);
    counters[t_1].count = int(uint(counters[t_1].count) + 5u);
    int count_value = counters[1].count;
    if (7u < Out_size / 4u) {
        Out[7] = count_value;
    }
}
