// Written by hlslc.
// language: Metal 2.1
// entry: kernel main0
// threads: 4 x 1 x 1
// buffer(0): Out, register(u0, space0)
// buffer(1): buffer sizes

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

static void store_ushort(device char* buffer, uint size, uint at, ushort value) {
    if (size >= 2 && at <= size - 2) return void(*(device packed_uchar2*)(buffer + at) = as_type<uchar2>(value));
}

static void store_ushort3(device char* buffer, uint size, uint at, ushort3 value) {
    store_ushort(buffer, size, at, value.x);
    store_ushort(buffer, size, addsat(at, 2u), value.y);
    store_ushort(buffer, size, addsat(at, 4u), value.z);
}

[[max_total_threads_per_threadgroup(4)]]
kernel void main0(
    device char* Out [[buffer(0)]],
    uint lane [[thread_index_in_threadgroup]],
    constant uint* buffer_sizes [[buffer(1)]])
{
    uint Out_size = buffer_sizes[0];
    store_ushort3(Out, Out_size, lane * 6u, ushort3(uint3(ushort3(ushort(lane * 3u))) + uint3(ushort3(ushort(1), ushort(2), ushort(3)))));
}
