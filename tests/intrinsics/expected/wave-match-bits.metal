// Written by hlslc.
// language: Metal 2.3
// entry: kernel main0
// threads: 4 x 1 x 1
// buffer(0): In, register(t0, space0)
// buffer(1): Out, register(u0, space0)
// buffer(2): buffer sizes

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

static uint4 wave_match_float(float value) {
    uint4 t = uint4(as_type<uint2>(ulong(simd_ballot(true))), 0u, 0u);
    uint value_1 = as_type<uint>(value);
    ulong t_1 = (ulong(t.y) << 32ul) | ulong(t.x);
    ulong t_2 = 0ul;
    while (!(t_1 == 0ul)) {
        uint t_3 = t_1 == 0ul ? 0xffffffffu : uint(ctz(t_1));
        ulong t_4 = 1ul << ulong(t_3);
        uint t_5 = simd_shuffle(value_1, ushort(t_3));
        t_1 ^= t_4;
        t_2 = t_5 == value_1 ? t_2 | t_4 : t_2;
    }
    return uint4(uint(t_2), uint(t_2 >> 32ul), 0u, 0u);
}

[[max_total_threads_per_threadgroup(4)]]
kernel void main0(
    const device float* In [[buffer(0)]],
    device uint* Out [[buffer(1)]],
    uint lane [[thread_index_in_threadgroup]],
    constant uint* buffer_sizes [[buffer(2)]])
{
    uint In_size = buffer_sizes[0];
    uint Out_size = buffer_sizes[1];
    uint4 wave_match_float_result = wave_match_float(lane < In_size / 4u ? In[lane] : 0.0);
    if (lane < Out_size / 4u) {
        Out[lane] = wave_match_float_result.x;
    }
}
