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

static int4 remainder_int4(int4 a, int4 b) {
    bool4 t = b == int4(0);
    int4 b_1 = select(b, int4(1), t || (a == INT_MIN && b == -1));
    return select(int4(uint4(a) - uint4(a / b_1) * uint4(b_1)), int4(-1), t);
}

[[max_total_threads_per_threadgroup(1)]]
kernel void main0(
    const device int* In [[buffer(0)]],
    device int4* Out [[buffer(1)]],
    constant uint* buffer_sizes [[buffer(2)]])
{
    uint In_size = buffer_sizes[0];
    uint Out_size = buffer_sizes[1];
    int In_value = 0u < In_size / 4u ? In[0] : 0;
    int In_value_1 = 1u < In_size / 4u ? In[1] : 0;
    int In_value_2 = 2u < In_size / 4u ? In[2] : 0;
    int In_value_3 = 3u < In_size / 4u ? In[3] : 0;
    int4 remainder_int4_result = remainder_int4(int4(In_value, In_value_1, In_value, In_value_1), int4(In_value_2, In_value_3, In_value_3, In_value_2));
    if (0u < Out_size / 16u) {
        Out[0] = remainder_int4_result;
    }
}
