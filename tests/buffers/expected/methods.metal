// Written by hlslc.
// language: Metal 2.1
// entry: kernel main0
// threads: 1 x 1 x 1
// buffer(0): Raw, register(t0, space0)
// buffer(1): Pairs, register(t1, space0)
// buffer(2): Words, register(u1, space0)
// buffer(3): Stack, register(u2, space0)
// buffer(4): Out, register(u0, space0)
// buffer(5): counter of Stack, register(u2, space0)
// buffer(6): buffer sizes

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

static uint load_uint(const device char* buffer, uint size, uint at) {
    if (size >= 4 && at <= size - 4) return *(const device uint*)(buffer + at);
    return 0u;
}

static uint3 load_uint3(const device char* buffer, uint size, uint at) {
    if (size >= 12 && at <= size - 12) return uint3(*(const device packed_uint3*)(buffer + at));
    return uint3(load_uint(buffer, size, at), load_uint(buffer, size, addsat(at, 4u)), load_uint(buffer, size, addsat(at, 8u)));
}

static uint2 load_uint2(const device char* buffer, uint size, uint at) {
    if (size >= 8 && at <= size - 8) return uint2(*(const device packed_uint2*)(buffer + at));
    return uint2(load_uint(buffer, size, at), load_uint(buffer, size, addsat(at, 4u)));
}

static uint4 load_uint4(const device char* buffer, uint size, uint at) {
    if (size >= 16 && at <= size - 16) return uint4(*(const device packed_uint4*)(buffer + at));
    return uint4(load_uint(buffer, size, at), load_uint(buffer, size, addsat(at, 4u)), load_uint(buffer, size, addsat(at, 8u)), load_uint(buffer, size, addsat(at, 12u)));
}

static void store_uint(device char* buffer, uint size, uint at, uint value) {
    if (size >= 4 && at <= size - 4) return void(*(device uint*)(buffer + at) = value);
}

static void store_uint2(device char* buffer, uint size, uint at, uint2 value) {
    if (size >= 8 && at <= size - 8) return void(*(device packed_uint2*)(buffer + at) = value);
    store_uint(buffer, size, at, value.x);
    store_uint(buffer, size, addsat(at, 4u), value.y);
}

static void store_uint3(device char* buffer, uint size, uint at, uint3 value) {
    if (size >= 12 && at <= size - 12) return void(*(device packed_uint3*)(buffer + at) = value);
    store_uint(buffer, size, at, value.x);
    store_uint(buffer, size, addsat(at, 4u), value.y);
    store_uint(buffer, size, addsat(at, 8u), value.z);
}

static void store_uint4(device char* buffer, uint size, uint at, uint4 value) {
    if (size >= 16 && at <= size - 16) return void(*(device packed_uint4*)(buffer + at) = value);
    store_uint(buffer, size, at, value.x);
    store_uint(buffer, size, addsat(at, 4u), value.y);
    store_uint(buffer, size, addsat(at, 8u), value.z);
    store_uint(buffer, size, addsat(at, 12u), value.w);
}

static void put(uint4 value, device uint4* Out, uint Out_size, thread uint& next) {
    uint next_1 = next;
    next = next_1 + 1u;
    if (next_1 < Out_size / 16u) {
        Out[next_1] = value;
    }
}

[[max_total_threads_per_threadgroup(1)]]
kernel void main0(
    const device char* Raw [[buffer(0)]],
    const device uint2* Pairs [[buffer(1)]],
    device char* Words [[buffer(2)]],
    device uint* Stack [[buffer(3)]],
    device uint4* Out [[buffer(4)]],
    device atomic_uint* Stack_counter [[buffer(5)]],
    constant uint* buffer_sizes [[buffer(6)]])
{
    uint next = 0u;
    uint Raw_size = buffer_sizes[0];
    uint Pairs_size = buffer_sizes[1];
    uint Words_size = buffer_sizes[2];
    uint Stack_size = buffer_sizes[3];
    uint Out_size = buffer_sizes[4];
    uint at = Pairs_size / 8u;
    uint2 Pairs_value = 1u < at ? Pairs[1] : uint2(0u);
    uint at_1 = Pairs_value.y;
    uint3 Raw_value = load_uint3(Raw, Raw_size, at_1 * 2u);
    put(uint4(load_uint(Raw, Raw_size, at_1), Raw_value), Out, Out_size, next);
    uint2 Raw_value_1 = load_uint2(Raw, Raw_size, at_1 * 3u);
    uint t = uint(int(at_1 / 2u));
    uint2 Pairs_value_1 = t < Pairs_size / 8u ? Pairs[t] : uint2(0u);
    put(uint4(Raw_value_1, Pairs_value_1), Out, Out_size, next);
    put(load_uint4(Raw, Raw_size, at_1), Out, Out_size, next);
    store_uint(Words, Words_size, 0, at_1 + 3u);
    store_uint2(Words, Words_size, at_1, 0u < Pairs_size / 8u ? Pairs[0] : uint2(0u));
    store_uint3(Words, Words_size, 12, uint3(3u, at_1, 5u));
    store_uint4(Words, Words_size, 24, Pairs_value.yyyy + uint4(2u, 3u, 4u, 5u));
    put(uint4(Raw_size, Pairs_size / 8u, 8u, Words_size), Out, Out_size, next);
    uint Stack_index = atomic_fetch_add_explicit(Stack_counter, 1u, memory_order_relaxed);
    put(uint4(Stack_index < Stack_size / 4u ? Stack[Stack_index] : 0u), Out, Out_size, next);
}
