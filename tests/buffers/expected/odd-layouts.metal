// Written by hlslc.
// language: Metal 2.1
// entry: kernel main0
// threads: 1 x 1 x 1
// buffer(0): Gaps, register(b0, space0)
// buffer(1): List, register(t0, space0)
// buffer(2): In, register(t1, space0)
// buffer(3): Out, register(u0, space0)

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

// InLastRow is at byte 44, in the padding of Rows.
struct Gaps_packed {
    float4 First;
    float2x3 Rows;
    array<uint, 12> pad48;
    float4 Far;
    array<uint, 2> pad112;
    float2 Late;
};

struct Packed_packed {
    float lead;
    array<packed_float3, 2> rows;
    array<packed_float2, 3> columns;
    packed_float3 tail;
};

static float2x3 decode_float2x3(array<packed_float3, 2> value) {
    return float2x3(float3(value[0]), float3(value[1]));
}

static array<packed_float3, 2> encode_float2x3(float2x3 value) {
    return array<packed_float3, 2>{packed_float3(value[0]), packed_float3(value[1])};
}

[[max_total_threads_per_threadgroup(1)]]
kernel void main0(
    constant Gaps_packed& Gaps [[buffer(0)]],
    const device Packed_packed* List [[buffer(1)]],
    const device uint* In [[buffer(2)]],
    device float* Out [[buffer(3)]])
{
    threadgroup array<array<packed_float3, 2>, 2> Shared;
    uint one = In[0];
    Out[0] = Gaps.Rows[one].z;
    Out[1] = *(constant float*)((constant char*)&Gaps + 44u);
    Out[2] = Gaps.Far[one];
    Out[3] = Gaps.Late.y + Gaps.First.x;
    Out[4] = List[one].rows[one][2];
    Out[5] = List[one].columns[2][one];
    Out[6] = List[1].columns[one][1];
    Out[7] = float3(List[one].tail).z;
    Out[8] = List[one].tail[one];
    Shared[one] = encode_float2x3(decode_float2x3(List[0].rows));
    Out[9] = Shared[1][one][one];
}
