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

[[max_total_threads_per_threadgroup(1)]]
kernel void main0(
    const device float* In [[buffer(0)]],
    device float* Out [[buffer(1)]],
    constant uint* buffer_sizes [[buffer(2)]])
{
    uint In_size = buffer_sizes[0];
    uint Out_size = buffer_sizes[1];
    float In_value = 0u < In_size / 4u ? In[0] : 0.0;
    float In_value_1 = 1u < In_size / 4u ? In[1] : 0.0;
    float3 In_value_2 = float3(In_value, In_value_1, 2u < In_size / 4u ? In[2] : 0.0);
    float3 In_value_3 = float3(3u < In_size / 4u ? In[3] : 0.0, 4u < In_size / 4u ? In[4] : 0.0, 5u < In_size / 4u ? In[5] : 0.0);
    float2x3 m = float2x3(In_value_2, In_value_3);
    float2 column = In_value_2 * m;
    float3 row = m * float2(In_value, In_value_1);
    float2x2 square = transpose(m) * m;
    array<float, 9> all_ = array<float, 9>{column.x, column.y, row.x, row.y, row.z, square[0].x, square[0].y, square[1].x, square[1].y};
    for (int i = 0; i < 9; i++) {
        float all_value = all_[i];
        uint i_1 = uint(i);
        if (i_1 < Out_size / 4u) {
            Out[i_1] = all_value;
        }
    }
}
