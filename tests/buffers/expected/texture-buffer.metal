// Written by hlslc.
// language: Metal 2.1
// entry: kernel main0
// threads: 1 x 1 x 1
// buffer(0): Table, register(t0, space0)
// buffer(1): Out, register(u0, space0)
// buffer(2): buffer sizes

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

struct Table_packed {
    float first;
    array<int4, 2> rest;
};

static uint to_uint(float x) {
    return (as_type<uint>(x) & 0x7fffffffu) > 0x7f800000u ? 0u : x >= 4294967300.0 ? 0xffffffffu : uint(precise::clamp(x, 0.0, 4294967000.0));
}

[[max_total_threads_per_threadgroup(1)]]
kernel void main0(
    const device Table_packed& Table [[buffer(0)]],
    device float* Out [[buffer(1)]],
    constant uint* buffer_sizes [[buffer(2)]])
{
    uint Table_size = buffer_sizes[0];
    uint Out_size = buffer_sizes[1];
    bool is_in_Out = 0u < Out_size / 4u;
    uint to_uint_result = to_uint(is_in_Out ? Out[0] : 0.0);
    int rest_value = to_uint_result < (max(Table_size + 12u, 16u) - 16u) / 16u ? Table.rest[to_uint_result].x : 0;
    float rest_value_1 = float(rest_value);
    if (1u < Out_size / 4u) {
        Out[1] = rest_value_1;
    }
    float first_value = Table.first;
    if (is_in_Out) {
        Out[0] = first_value;
    }
}
