// Written by hlslc.
// language: Metal 2.1
// entry: kernel main0
// threads: 8 x 1 x 1
// buffer(0): Out, register(u0, space0)
// buffer(1): buffer sizes

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

[[max_total_threads_per_threadgroup(8)]]
kernel void main0(
    device uint* Out [[buffer(0)]],
    uint thread_ [[thread_index_in_threadgroup]],
    constant uint* buffer_sizes [[buffer(1)]])
{
    threadgroup array<uint, 8> Sums;
    uint Out_size = buffer_sizes[0];
    uint Sums_1 = thread_ + 1u;
    Sums[thread_] = Sums_1;
    threadgroup_barrier(mem_flags::mem_threadgroup);
    if (thread_ < 4u) {
        Sums[thread_] = Sums[thread_ + 4u] + Sums[thread_];
    }
    threadgroup_barrier(mem_flags::mem_threadgroup);
    if (thread_ < 2u) {
        Sums[thread_] = Sums[thread_ + 2u] + Sums[thread_];
    }
    threadgroup_barrier(mem_flags::mem_threadgroup);
    if (thread_ < 1u) {
        Sums[thread_] = Sums[Sums_1] + Sums[thread_];
    }
    if (thread_ == 0u) {
        uint Sums_value = Sums[0];
        if (0u < Out_size / 4u) {
            Out[0] = Sums_value;
        }
    }
}
