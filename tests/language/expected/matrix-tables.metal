// Written by hlslc.
// language: Metal 2.1
// entry: kernel main0
// threads: 1 x 1 x 1
// buffer(0): In, register(t0, space0)
// buffer(1): Out, register(u0, space0)
// buffer(2): buffer sizes

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

struct Step {
    float2x2 turn;
    float scale;
};

constant array<array<float2, 2>, 2> table = array<array<float2, 2>, 2>{array<float2, 2>{float2(1.0, 0.0), float2(0.0, 1.0)}, array<float2, 2>{float2(0.0, -1.0), float2(1.0, 0.0)}};

struct Step_rows {
    array<float2, 2> turn;
    float scale;
};

constant array<Step_rows, 5> table_1 = array<Step_rows, 5>{Step_rows{array<float2, 2>{float2(1.0, 2.0), float2(3.0, 4.0)}, 5.0}, Step_rows{array<float2, 2>{float2(6.0, 7.0), float2(8.0, 9.0)}, 10.0}, Step_rows{}, Step_rows{}, Step_rows{array<float2, 2>{float2(1.0), float2(1.0)}, 1.0}};

static float total(Step step_) {
    return dot(step_.turn[0], float2(1.0)) * step_.scale - 30.0;
}

[[max_total_threads_per_threadgroup(1)]]
kernel void main0(
    const device uint* In [[buffer(0)]],
    device float* Out [[buffer(1)]],
    constant uint* buffer_sizes [[buffer(2)]])
{
    uint In_size = buffer_sizes[0];
    uint Out_size = buffer_sizes[1];
    uint In_value = 0u < In_size / 4u ? In[0] : 0u;
    float2 turned = float2(3.0, 4.0) * float2x2(table[In_value][0], table[In_value][1]);
    if (0u < Out_size / 4u) {
        Out[0] = turned.x;
    }
    if (1u < Out_size / 4u) {
        Out[1] = turned.y;
    }
    float2x2 turn_value = float2x2(table_1[In_value].turn[0], table_1[In_value].turn[1]);
    float t = select(turn_value[0], turn_value[1], bool2((1u < In_size / 4u ? In[1] : 0u) == 1u))[In_value];
    if (2u < Out_size / 4u) {
        Out[2] = t;
    }
    float total_result = total(Step{float2x2(table_1[In_value].turn[0], table_1[In_value].turn[1]), table_1[In_value].scale});
    if (3u < Out_size / 4u) {
        Out[3] = total_result;
    }
}
