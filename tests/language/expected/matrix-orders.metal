// Written by hlslc.
// language: Metal 2.1
// entry: kernel main0
// threads: 1 x 1 x 1
// buffer(0): Constants, register(b0, space0)
// buffer(1): Out, register(u0, space0)
// buffer(2): buffer sizes

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

struct Constants_packed {
    array<float4, 2> a;
    array<float4, 2> b;
    array<float4, 2> c;
};

static float2x2 decode_float2x2(array<float4, 2> value) {
    return transpose(float2x2(value[0].xy, value[1].xy));
}

static float2x2 decode_float2x2_1(array<float4, 2> value) {
    return float2x2(value[0].xy, value[1].xy);
}

[[max_total_threads_per_threadgroup(1)]]
kernel void main0(
    constant Constants_packed& Constants [[buffer(0)]],
    device float4* Out [[buffer(1)]],
    constant uint* buffer_sizes [[buffer(2)]])
{
    uint Out_size = buffer_sizes[1];
    float2x2 a_value = decode_float2x2(Constants.a);
    float2x2 b_value = decode_float2x2(Constants.b);
    float2x2 t = b_value * a_value;
    float4 t_1 = float4(t[0], t[1]);
    if (0u < Out_size / 16u) {
        Out[0] = t_1;
    }
    float2x2 t_2 = transpose(t);
    float4 t_3 = float4(t_2[0], t_2[1]);
    if (1u < Out_size / 16u) {
        Out[1] = t_3;
    }
    float2x2 t_4 = b_value * transpose(a_value);
    float4 t_5 = float4(t_4[0], t_4[1]);
    if (2u < Out_size / 16u) {
        Out[2] = t_5;
    }
    float2x2 t_6 = decode_float2x2_1(Constants.c) * a_value;
    float4 t_7 = float4(t_6[0], t_6[1]);
    if (3u < Out_size / 16u) {
        Out[3] = t_7;
    }
}
