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

template <typename T> struct alignas(16) Padded {
    T value;
};

static array<int3, 2> load_int3_2(constant array<Padded<int2>, 3>& stored) {
    array<int3, 2> value;
    value[0] = int3(stored[0].value.x, stored[1].value.x, stored[2].value.x);
    value[1] = int3(stored[0].value.y, stored[1].value.y, stored[2].value.y);
    return value;
}

static float3 load_float3(constant array<Padded<float>, 3>& stored) {
    float3 value;
    value = float3(stored[0].value, stored[1].value, stored[2].value);
    return value;
}

struct Constants_packed {
    array<Padded<int2>, 3> byColumn;
    array<int3, 2> byRow;
    array<Padded<float>, 3> spread;
    // uint yes is at byte 116
    // uint zero is at byte 120
};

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
    array<int3, 2> a = load_int3_2(Constants.byColumn);
    array<int3, 2> b = Constants.byRow;
    float3 c = load_float3(Constants.spread);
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
    uint t = *(constant uint*)((constant char*)&Constants + 120) + 1u;
    bool t_1 = t < 2u;
    int3 row = t_1 ? int3(Constants.byColumn[0].value[t], Constants.byColumn[1].value[t], Constants.byColumn[2].value[t]) : int3(0);
    for (uint j = 0u; j < 3u; j++) {
        int to_int_result = to_int(c[j]);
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
    uint t_2 = *(constant uint*)((constant char*)&Constants + 120) + 2u;
    int byColumn_value = t_1 && t_2 < 3u ? Constants.byColumn[t_2].value[t] : 0;
    if (18u < Out_size / 4u) {
        Out[18] = byColumn_value;
    }
    int to_int_result = to_int(t_2 < 3u ? Constants.spread[t_2].value : 0.0);
    if (19u < Out_size / 4u) {
        Out[19] = to_int_result;
    }
    int yes_value = int(bool(*(constant uint*)((constant char*)&Constants + 116)));
    if (20u < Out_size / 4u) {
        Out[20] = yes_value;
    }
}
