// Written by hlslc.
// language: Metal 2.1
// entry: kernel main0
// threads: 1 x 1 x 1
// buffer(0): Counted, register(u0, space0)
// buffer(1): Added, register(u1, space0)
// buffer(2): counter of Counted, register(u0, space0)
// buffer(3): counter of Added, register(u1, space0)
// buffer(4): buffer sizes

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

[[max_total_threads_per_threadgroup(1)]]
kernel void main0(
    device uint* Counted [[buffer(0)]],
    device uint* Added [[buffer(1)]],
    device atomic_uint* Counted_counter [[buffer(2)]],
    device atomic_uint* Added_counter [[buffer(3)]],
    constant uint* buffer_sizes [[buffer(4)]])
{
    uint Counted_size = buffer_sizes[0];
    uint Added_size = buffer_sizes[1];
    uint Counted_index = atomic_fetch_add_explicit(Counted_counter, 1u, memory_order_relaxed);
    if (Counted_index < Counted_size / 4u) {
        Counted[Counted_index] = 7u;
    }
    uint Added_index = atomic_fetch_add_explicit(Added_counter, 1u, memory_order_relaxed);
    if (Added_index < Added_size / 4u) {
        Added[Added_index] = 5u;
    }
    uint Counted_index_1 = atomic_fetch_add_explicit(Counted_counter, 1u, memory_order_relaxed);
    if (Counted_index_1 < Counted_size / 4u) {
        Counted[Counted_index_1] = 8u;
    }
}
