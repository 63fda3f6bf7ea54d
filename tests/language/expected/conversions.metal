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

static int to_int(float x) {
    return (as_type<uint>(x) & 0x7fffffffu) > 0x7f800000u ? 0 : x >= 2147483600.0 ? 2147483647 : int(precise::clamp(x, -2147483600.0, 2147483500.0));
}

static uint to_uint(float x) {
    return (as_type<uint>(x) & 0x7fffffffu) > 0x7f800000u ? 0u : x >= 4294967300.0 ? 0xffffffffu : uint(precise::clamp(x, 0.0, 4294967000.0));
}

static int divide_int(int a, int b) {
    bool t = b == 0;
    return t ? -1 : a / (t || (a == INT_MIN && b == -1) ? 1 : b);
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
    float In_value_1 = 1u < In_size / 4u ? In[1] : 0.0;
    int to_int_result = to_int(In_value_1);
    bool In_value_2 = bool(In_value);
    if (0u < Out_size / 4u) {
        Out[0] = In_value;
    }
    float to_int_result_1 = float(to_int_result);
    if (1u < Out_size / 4u) {
        Out[1] = to_int_result_1;
    }
    if (2u < Out_size / 4u) {
        Out[2] = 3.0;
    }
    float In_value_3 = float(In_value_2);
    if (3u < Out_size / 4u) {
        Out[3] = In_value_3;
    }
    if (4u < Out_size / 4u) {
        Out[4] = In_value;
    }
    if (5u < Out_size / 4u) {
        Out[5] = 4.0;
    }
    if (6u < Out_size / 4u) {
        Out[6] = In_value_1;
    }
    float t = float(0xffffffffu < to_uint(In_value));
    if (7u < Out_size / 4u) {
        Out[7] = t;
    }
    float divide_int_result = float(divide_int(7, to_int(-In_value_1)));
    if (8u < Out_size / 4u) {
        Out[8] = divide_int_result;
    }
}
