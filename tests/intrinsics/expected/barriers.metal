// Written by hlslc.
// language: Metal 3.2
// entry: kernel main0
// threads: 64 x 1 x 1
// buffer(0): Cells, register(u1, space0)
// buffer(1): Out, register(u0, space0)
// buffer(2): buffer sizes

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

[[max_total_threads_per_threadgroup(64)]]
kernel void main0(
    coherent(device) device uint* Cells [[buffer(0)]],
    device uint4* Out [[buffer(1)]],
    uint i [[thread_index_in_threadgroup]],
    constant uint* buffer_sizes [[buffer(2)]])
{
    threadgroup array<uint, 64> cells;
    uint Cells_size = buffer_sizes[0];
    uint Out_size = buffer_sizes[1];
    cells[i] = i;
    atomic_thread_fence(mem_flags::mem_threadgroup, memory_order_seq_cst, thread_scope_threadgroup);
    threadgroup_barrier(mem_flags::mem_threadgroup);
    uint t = i ^ 63u;
    uint seen = cells[t];
    uint t_1 = i * 2u;
    bool is_in_Cells = i < Cells_size / 4u;
    if (is_in_Cells) {
        Cells[i] = t_1;
    }
    atomic_thread_fence(mem_flags::mem_device | mem_flags::mem_texture, memory_order_seq_cst, thread_scope_device);
    threadgroup_barrier(mem_flags::mem_device | mem_flags::mem_texture);
    bool is_in_Cells_1 = t < Cells_size / 4u;
    uint seen_1 = is_in_Cells_1 ? Cells[t] : 0u;
    threadgroup_barrier(mem_flags::mem_device | mem_flags::mem_texture | mem_flags::mem_threadgroup);
    uint cells_1 = i * 3u;
    cells[i] = cells_1;
    if (is_in_Cells) {
        Cells[i] = cells_1;
    }
    atomic_thread_fence(mem_flags::mem_device | mem_flags::mem_texture | mem_flags::mem_threadgroup, memory_order_seq_cst, thread_scope_device);
    threadgroup_barrier(mem_flags::mem_device | mem_flags::mem_texture | mem_flags::mem_threadgroup);
    uint seen_2 = cells[t];
    uint seen_3 = is_in_Cells_1 ? Cells[t] : 0u;
    if (i == 0u) {
        uint4 seen_4 = uint4(seen, seen_1, seen_2, seen_3);
        if (0u < Out_size / 16u) {
            Out[0] = seen_4;
        }
    }
}
