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

template <typename T> struct alignas(16) Padded {
    T value;
};

static float2x2 load_float2x2(constant array<Padded<float2>, 2>& stored) {
    float2x2 value;
    value[0] = float2(stored[0].value.x, stored[1].value.x);
    value[1] = float2(stored[0].value.y, stored[1].value.y);
    return value;
}

static float2x2 load_float2x2_1(constant array<Padded<float2>, 2>& stored) {
    float2x2 value;
    value[0] = stored[0].value;
    value[1] = stored[1].value;
    return value;
}

struct Constants_packed {
    array<Padded<float2>, 2> a;
    array<Padded<float2>, 2> b;
    array<Padded<float2>, 2> c;
};

[[max_total_threads_per_threadgroup(1)]]
kernel void main0(
    constant Constants_packed& Constants [[buffer(0)]],
    device float4* Out [[buffer(1)]],
    constant uint* buffer_sizes [[buffer(2)]])
{
    uint Out_size = buffer_sizes[1];
    float2x2 t = load_float2x2(Constants.b) * load_float2x2(Constants.a);
    float4 t_1 = float4(t[0], t[1]);
    if (0u < Out_size / 16u) {
        Out[0] = t_1;
    }
    float2x2 t_2 = transpose(t);
    float4 t_3 = float4(t_2[0], t_2[1]);
    if (1u < Out_size / 16u) {
        Out[1] = t_3;
    }
    float2x2 t_4 = load_float2x2(Constants.b) * transpose(load_float2x2(Constants.a));
    float4 t_5 = float4(t_4[0], t_4[1]);
    if (2u < Out_size / 16u) {
        Out[2] = t_5;
    }
    float2x2 t_6 = load_float2x2_1(Constants.c) * load_float2x2(Constants.a);
    float4 t_7 = float4(t_6[0], t_6[1]);
    if (3u < Out_size / 16u) {
        Out[3] = t_7;
    }
}
