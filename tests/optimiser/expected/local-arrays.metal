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

constant array<uint, 6> table = array<uint, 6>{2u, 3u, 5u, 7u, 11u, 13u};

static uint pick(thread array<uint, 8>& values, uint at) {
    return values[at];
}

[[max_total_threads_per_threadgroup(1)]]
kernel void main0(
    const device uint* In [[buffer(0)]],
    device uint* Out [[buffer(1)]],
    constant uint* buffer_sizes [[buffer(2)]])
{
    uint In_size = buffer_sizes[0];
    uint Out_size = buffer_sizes[1];
    array<uint, 8> m = array<uint, 8>{1u, 1u, 1u, 1u, 1u, 1u, 1u, 1u};
    for (uint i = 0u; i < (2u < In_size / 4u ? In[2] : 0u) + 1u; i++) {
        m[i] = i * 10u;
    }
    uint In_value = 1u < In_size / 4u ? In[1] : 0u;
    m[In_value] = m[In_value] + 1u;
    uint t = In_value - 1u;
    uint2 t_1 = select(uint2(1u), uint2(8u, 9u), bool2(t == 0u));
    uint2 t_2 = select(uint2(1u), uint2(8u, 9u), bool2(t == 1u));
    uint In_value_1 = 0u < In_size / 4u ? In[0] : 0u;
    uint m_value = m[In_value_1];
    if (0u < Out_size / 4u) {
        Out[0] = m_value;
    }
    uint pick_result = pick(m, In_value);
    if (1u < Out_size / 4u) {
        Out[1] = pick_result;
    }
    uint t_3 = t_2[t];
    if (2u < Out_size / 4u) {
        Out[2] = t_3;
    }
    uint table_value = table[In_value_1];
    if (3u < Out_size / 4u) {
        Out[3] = table_value;
    }
    if (4u < Out_size / 4u) {
        Out[4] = 6u;
    }
    if (5u < Out_size / 4u) {
        Out[5] = t_1.y;
    }
    array<uint, 8> copy = m;
    uint t_4 = In_value_1 - 1u;
    m[t_4] = 35u;
    uint copy_value = copy[t_4];
    if (6u < Out_size / 4u) {
        Out[6] = copy_value;
    }
    uint m_value_1 = m[4];
    if (7u < Out_size / 4u) {
        Out[7] = m_value_1;
    }
}
