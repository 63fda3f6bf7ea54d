// Written by hlslc.
// language: Metal 2.1
// entry: kernel main0
// threads: 1 x 1 x 1
// buffer(0): In, register(t0, space0)
// buffer(1): Out, register(u0, space0)
// buffer(2): buffer sizes

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

static float which(float2 x) {
    return 1.0;
}

static float which_1(float2 x) {
    return 2.0;
}

[[max_total_threads_per_threadgroup(1)]]
kernel void main0(
    const device float* In [[buffer(0)]],
    device float* Out [[buffer(1)]],
    constant uint* buffer_sizes [[buffer(2)]])
{
    uint In_size = buffer_sizes[0];
    uint Out_size = buffer_sizes[1];
    float In_value = 0u < In_size / 4u ? In[0] : 0.0;
    float2 t = precise::max(float2(6.0, In_value), float2(3.0, 7.0));
    if (0u < Out_size / 4u) {
        Out[0] = t.x;
    }
    if (1u < Out_size / 4u) {
        Out[1] = t.y;
    }
    if (2u < Out_size / 4u) {
        Out[2] = 5.0;
    }
    if (3u < Out_size / 4u) {
        Out[3] = 4.0;
    }
    float t_1 = precise::max(In_value, 1.0);
    if (4u < Out_size / 4u) {
        Out[4] = t_1;
    }
    if (5u < Out_size / 4u) {
        Out[5] = In_value;
    }
    if (6u < Out_size / 4u) {
        Out[6] = In_value;
    }
    float2 pair = float2(In_value);
    float which_result = which(abs(pair));
    if (7u < Out_size / 4u) {
        Out[7] = which_result;
    }
    float which_result_1 = which_1(pair * pair);
    if (8u < Out_size / 4u) {
        Out[8] = which_result_1;
    }
}
