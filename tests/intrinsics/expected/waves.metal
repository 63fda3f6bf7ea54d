// Written by hlslc.
// language: Metal 2.3
// entry: kernel main0
// threads: 4 x 1 x 1
// buffer(0): Out, register(u0, space0)
// buffer(1): buffer sizes

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

static uint wave_count_bool(bool bit) {
    uint4 t = uint4(as_type<uint2>(ulong(simd_ballot(bit))), 0u, 0u);
    return uint(popcount((ulong(t.y) << 32ul) | ulong(t.x)));
}

[[max_total_threads_per_threadgroup(4)]]
kernel void main0(
    device uint4* Out [[buffer(0)]],
    uint i [[thread_index_in_threadgroup]],
    constant uint* buffer_sizes [[buffer(1)]])
{
    uint Out_size = buffer_sizes[0];
    uint t = simd_sum(i);
    uint t_1 = simd_prefix_exclusive_sum(i);
    uint wave_count_bool_result = wave_count_bool(i > 1u);
    uint t_2 = simd_shuffle(i, ushort(i ^ 1u));
    uint4 t_3 = uint4(t, t_1, wave_count_bool_result, t_2);
    if (i < Out_size / 16u) {
        Out[i] = t_3;
    }
}
