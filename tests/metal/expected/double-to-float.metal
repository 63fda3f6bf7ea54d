// Written by hlslc.
// language: Metal 2.3
// entry: kernel main0
// threads: 8 x 1 x 1
// buffer(0): In, register(t0, space0)
// buffer(1): Out, register(u0, space0)
// buffer(2): buffer sizes

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

[[max_total_threads_per_threadgroup(8)]]
kernel void main0(
    const device ulong* In [[buffer(0)]],
    device float* Out [[buffer(1)]],
    uint i [[thread_index_in_threadgroup]],
    constant uint* buffer_sizes [[buffer(2)]])
{
    uint In_size = buffer_sizes[0];
    uint Out_size = buffer_sizes[1];
    ulong In_value = i < In_size / 8u ? In[i] : 0x0ul;
    uint t = uint(In_value);
    uint t_1 = uint(In_value >> 32);
    uint t_2 = t_1 & 0x7fffffffu;
    uint t_3 = ((t_2 - 0x38000000u) << 3u) | (t >> 29u);
    uint t_4 = t_2 < 0x38100000u ? 0u : t_3 + (((t & 0x1fffffffu) + (t_3 & 1u) + 0xfffffffu) >> 29u);
    float t_5 = as_type<float>((t_2 > 0x7ff00000u ? 0x7fc00000u : t_2 >= 0x47f00000u ? 0x7f800000u : t_4) | (t_1 & 0x80000000u));
    if (i < Out_size / 4u) {
        Out[i] = t_5;
    }
}
