// Written by hlslc.
// language: Metal 3.0
// entry: kernel main0
// threads: 512 x 1 x 1
// buffer(0): Out, register(u0, space0)
// buffer(1): buffer sizes

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

[[max_total_threads_per_threadgroup(512)]]
kernel void main0(
    device float* Out [[buffer(0)]],
    uint i [[thread_index_in_threadgroup]],
    constant uint* buffer_sizes [[buffer(1)]])
{
    threadgroup array<packed_float3, 2500> points;
    threadgroup uint2 flags;
    threadgroup float2x2 turn;
    uint Out_size = buffer_sizes[0];
    if (i < 3u) {
        ((threadgroup float*)&points[2499])[i] = float(i);
    }
    if (i < 2u) {
        ((threadgroup uint*)&flags)[i] = uint(i == 1u);
    }
    if (i == 0u) {
        turn = float2x2(float2(1.0, 2.0), float2(3.0, 4.0));
    }
    threadgroup_barrier(mem_flags::mem_threadgroup);
    if (i == 0x1ffu) {
        float t = dot(float3(points[2499]), float3(1.0));
        if (0u < Out_size / 4u) {
            Out[0] = t;
        }
        float turn_value = turn[1].y;
        if (1u < Out_size / 4u) {
            Out[1] = turn_value;
        }
        bool2 flags_value = bool2(flags);
        float t_1 = float(flags_value.y && !flags_value.x);
        if (2u < Out_size / 4u) {
            Out[2] = t_1;
        }
    }
}
