// Written by hlslc.
// language: Metal 3.1
// entry: kernel main0
// threads: 4 x 1 x 1
// buffer(0): Signed, register(u0, space0)
// buffer(1): Raw, register(u1, space0)
// buffer(2): counter of Signed, register(u0, space0)
// buffer(3): buffer sizes
// texture(0): Typed, register(u2, space0)

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

template <typename Pointer, typename T>
static T compare_exchange(Pointer object, T compare, T value) {
    T found = compare;
    while (found == compare && !atomic_compare_exchange_weak_explicit(object, &found, value, memory_order_relaxed, memory_order_relaxed)) {
    }
    return found;
}

[[max_total_threads_per_threadgroup(4)]]
kernel void main0(
    device int* Signed [[buffer(0)]],
    device char* Raw [[buffer(1)]],
    texture_buffer<uint, access::read_write> Typed [[texture(0)]],
    device atomic_uint* Signed_counter [[buffer(2)]],
    uint i [[thread_index_in_threadgroup]],
    constant uint* buffer_sizes [[buffer(3)]])
{
    threadgroup uint arrived;
    uint Signed_size = buffer_sizes[0];
    uint Raw_size = buffer_sizes[1];
    arrived = 0u;
    threadgroup_barrier(mem_flags::mem_threadgroup);
    int t = int(-uint(int(i)));
    if (0u < Signed_size / 4u) {
        atomic_fetch_min_explicit((device atomic_int*)&Signed[0], t, memory_order_relaxed);
    }
    if (1u < Signed_size / 4u) {
        compare_exchange((device atomic_int*)&Signed[1], 5, 9);
    }
    atomic_fetch_add_explicit(Signed_counter, 1u, memory_order_relaxed);
    if (0u < (Raw_size & 0xfffffffcu)) {
        atomic_fetch_add_explicit((device atomic_uint*)(Raw + 0u), i, memory_order_relaxed);
    }
    uint t_1 = 1u << (i & 31u);
    if (4u < (Raw_size & 0xfffffffcu)) {
        atomic_fetch_or_explicit((device atomic_uint*)(Raw + 4u), t_1, memory_order_relaxed);
    }
    if (0u < Typed.get_width()) {
        Typed.atomic_fetch_max(0u, uint4(i));
    }
    atomic_fetch_add_explicit((threadgroup atomic_uint*)&arrived, 1u, memory_order_relaxed);
    threadgroup_barrier(mem_flags::mem_threadgroup);
    Typed.write(uint4(arrived), 1u);
}
