// Written by hlslc.
// language: Metal 2.1
// entry: kernel main0
// threads: 1 x 1 x 1
// buffer(0): Constants, register(b0, space0)
// buffer(1): Out, register(u0, space0)
// buffer(2): buffer sizes

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

// yes is at byte 116, in the padding of spread.
// zero is at byte 120, in the padding of spread.
struct Constants_packed {
    array<int4, 3> byColumn;
    array<int3, 2> byRow;
    array<float4, 3> spread;
};

static array<int3, 2> decode_int2x3(array<int4, 3> value) {
    return array<int3, 2>{int3(value[0].x, value[1].x, value[2].x), int3(value[0].y, value[1].y, value[2].y)};
}

static array<float3, 1> decode_float1x3(array<float4, 3> value) {
    return array<float3, 1>{float3(value[0].x, value[1].x, value[2].x)};
}

static int to_int(float x) {
    return (as_type<uint>(x) & 0x7fffffffu) > 0x7f800000u ? 0 : x >= 2147483600.0 ? 2147483647 : int(precise::clamp(x, -2147483600.0, 2147483500.0));
}

[[max_total_threads_per_threadgroup(1)]]
kernel void main0(
    constant Constants_packed& Constants [[buffer(0)]],
    device int* Out [[buffer(1)]],
    constant uint* buffer_sizes [[buffer(2)]])
{
    uint Out_size = buffer_sizes[1];
    array<int3, 2> a = decode_int2x3(Constants.byColumn);
    array<int3, 2> b = Constants.byRow;
    array<float3, 1> c = decode_float1x3(Constants.spread);
    for (uint i = 0u; i < 6u; i++) {
        uint t = i % 3u;
        bool t_1 = i / 3u == 1u;
        int t_2 = select(a[0], a[1], bool3(t_1))[t];
        if (i < Out_size / 4u) {
            Out[i] = t_2;
        }
        int t_3 = select(b[0], b[1], bool3(t_1))[t];
        uint t_4 = i + 6u;
        if (t_4 < Out_size / 4u) {
            Out[t_4] = t_3;
        }
    }
    uint Constants_value = *(constant uint*)((constant char*)&Constants + 120u);
    uint t = Constants_value + 1u;
    bool t_1 = t < 2u;
    int3 row = t_1 ? int3(Constants.byColumn[0][t], Constants.byColumn[1][t], Constants.byColumn[2][t]) : int3(0);
    for (uint j = 0u; j < 3u; j++) {
        int to_int_result = to_int(c[0][j]);
        uint t_2 = j + 12u;
        if (t_2 < Out_size / 4u) {
            Out[t_2] = to_int_result;
        }
        int t_3 = row[j];
        uint t_4 = j + 15u;
        if (t_4 < Out_size / 4u) {
            Out[t_4] = t_3;
        }
    }
    uint t_2 = Constants_value + 2u;
    int byColumn_value = t_1 && t_2 < 3u ? Constants.byColumn[t_2][t] : 0;
    if (18u < Out_size / 4u) {
        Out[18] = byColumn_value;
    }
    int to_int_result = to_int(t_2 < 3u ? Constants.spread[t_2].x : 0.0);
    if (19u < Out_size / 4u) {
        Out[19] = to_int_result;
    }
    int Constants_value_1 = int(bool(*(constant uint*)((constant char*)&Constants + 116u)));
    if (20u < Out_size / 4u) {
        Out[20] = Constants_value_1;
    }
}
