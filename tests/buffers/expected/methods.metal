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

static uint load_Raw_uint(uint at, const device char* Raw, uint Raw_size) {
    return Raw_size >= 4u && at <= Raw_size - 4u ? *(const device uint*)(Raw + at) : 0u;
}

static uint3 load_Raw_uint3(uint at, const device char* Raw, uint Raw_size) {
    return Raw_size >= 12u && at <= Raw_size - 12u ? uint3(*(const device packed_uint3*)(Raw + at)) : uint3(load_Raw_uint(at, Raw, Raw_size), load_Raw_uint(min(at, 0xfffffffbu) + 4u, Raw, Raw_size), load_Raw_uint(min(at, 0xfffffff7u) + 8u, Raw, Raw_size));
}

static void put(uint4 value, device uint4* Out, uint Out_size, thread uint& next) {
    uint next_1 = next;
    next = next_1 + 1u;
    if (next_1 < Out_size / 16u) {
        Out[next_1] = value;
    }
}

static uint2 load_Raw_uint2(uint at, const device char* Raw, uint Raw_size) {
    return Raw_size >= 8u && at <= Raw_size - 8u ? uint2(*(const device packed_uint2*)(Raw + at)) : uint2(load_Raw_uint(at, Raw, Raw_size), load_Raw_uint(min(at, 0xfffffffbu) + 4u, Raw, Raw_size));
}

static uint4 load_Raw_uint4(uint at, const device char* Raw, uint Raw_size) {
    return Raw_size >= 16u && at <= Raw_size - 16u ? uint4(*(const device packed_uint4*)(Raw + at)) : uint4(load_Raw_uint(at, Raw, Raw_size), load_Raw_uint(min(at, 0xfffffffbu) + 4u, Raw, Raw_size), load_Raw_uint(min(at, 0xfffffff7u) + 8u, Raw, Raw_size), load_Raw_uint(min(at, 0xfffffff3u) + 12u, Raw, Raw_size));
}

static void store_Words_uint(uint at, uint value, device char* Words, uint Words_size) {
    if (Words_size >= 4u && at <= Words_size - 4u) {
        *(device uint*)(Words + at) = value;
    }
}

static void store_Words_uint2(uint at, uint2 value, device char* Words, uint Words_size) {
    if (Words_size >= 8u && at <= Words_size - 8u) {
        *(device packed_uint2*)(Words + at) = value;
    } else {
        store_Words_uint(at, value.x, Words, Words_size);
        store_Words_uint(min(at, 0xfffffffbu) + 4u, value.y, Words, Words_size);
    }
}

static void store_Words_uint3(uint at, uint3 value, device char* Words, uint Words_size) {
    if (Words_size >= 12u && at <= Words_size - 12u) {
        *(device packed_uint3*)(Words + at) = value;
    } else {
        store_Words_uint(at, value.x, Words, Words_size);
        store_Words_uint(min(at, 0xfffffffbu) + 4u, value.y, Words, Words_size);
        store_Words_uint(min(at, 0xfffffff7u) + 8u, value.z, Words, Words_size);
    }
}

static void store_Words_uint4(uint at, uint4 value, device char* Words, uint Words_size) {
    if (Words_size >= 16u && at <= Words_size - 16u) {
        *(device packed_uint4*)(Words + at) = value;
    } else {
        store_Words_uint(at, value.x, Words, Words_size);
        store_Words_uint(min(at, 0xfffffffbu) + 4u, value.y, Words, Words_size);
        store_Words_uint(min(at, 0xfffffff7u) + 8u, value.z, Words, Words_size);
        store_Words_uint(min(at, 0xfffffff3u) + 12u, value.w, Words, Words_size);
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
    uint3 Raw_value = load_Raw_uint3(at_1 * 2u, Raw, Raw_size);
    put(uint4(load_Raw_uint(at_1, Raw, Raw_size), Raw_value), Out, Out_size, next);
    uint2 Raw_value_1 = load_Raw_uint2(at_1 * 3u, Raw, Raw_size);
    uint t = uint(int(at_1 / 2u));
    uint2 Pairs_value_1 = t < Pairs_size / 8u ? Pairs[t] : uint2(0u);
    put(uint4(Raw_value_1, Pairs_value_1), Out, Out_size, next);
    put(load_Raw_uint4(at_1, Raw, Raw_size), Out, Out_size, next);
    store_Words_uint(0u, at_1 + 3u, Words, Words_size);
    store_Words_uint2(at_1, 0u < Pairs_size / 8u ? Pairs[0] : uint2(0u), Words, Words_size);
    store_Words_uint3(12u, uint3(3u, at_1, 5u), Words, Words_size);
    store_Words_uint4(24u, Pairs_value.yyyy + uint4(2u, 3u, 4u, 5u), Words, Words_size);
    put(uint4(Raw_size, Pairs_size / 8u, 8u, Words_size), Out, Out_size, next);
    uint Stack_index = atomic_fetch_add_explicit(Stack_counter, 1u, memory_order_relaxed);
    put(uint4(Stack_index < Stack_size / 4u ? Stack[Stack_index] : 0u), Out, Out_size, next);
}
