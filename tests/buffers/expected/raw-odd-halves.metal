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

static void store_Out_uint16_t(uint at, ushort value, device char* Out, uint Out_size) {
    if (Out_size >= 2u && at <= Out_size - 2u) {
        *(device packed_uchar2*)(Out + at) = as_type<uchar2>(value);
    }
}

static void store_Out_uint16_t3(uint at, ushort3 value, device char* Out, uint Out_size) {
    store_Out_uint16_t(at, value.x, Out, Out_size);
    store_Out_uint16_t(min(at, 0xfffffffdu) + 2u, value.y, Out, Out_size);
    store_Out_uint16_t(min(at, 0xfffffffbu) + 4u, value.z, Out, Out_size);
}

[[max_total_threads_per_threadgroup(4)]]
kernel void main0(
    device char* Out [[buffer(0)]],
    uint lane [[thread_index_in_threadgroup]],
    constant uint* buffer_sizes [[buffer(1)]])
{
    uint Out_size = buffer_sizes[0];
    store_Out_uint16_t3(lane * 6u, ushort3(uint3(ushort3(ushort(lane * 3u))) + uint3(ushort3(ushort(1), ushort(2), ushort(3)))), Out, Out_size);
}
