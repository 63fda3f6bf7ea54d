// Written by hlslc.
// language: Metal 2.1
// entry: kernel main0
// threads: 3 x 1 x 1
// buffer(0): In, register(t0, space0)
// buffer(1): Out, register(u0, space0)
// buffer(2): buffer sizes

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

[[max_total_threads_per_threadgroup(3)]]
kernel void main0(
    const device uint* In [[buffer(0)]],
    device uint* Out [[buffer(1)]],
    uint lane [[thread_index_in_threadgroup]],
    constant uint* buffer_sizes [[buffer(2)]])
{
    uint In_size = buffer_sizes[0];
    uint Out_size = buffer_sizes[1];
    uint i = 0u;
    uint sum = 0u;
    uint sum_1;
    while (true) {
        uint i_1 = i + 1u;
        uint sum_2 = sum + i_1;
        uint sum_3 = i_1 % 2u == 0u ? sum : sum_2;
        if (!(i_1 < (lane < In_size / 4u ? In[lane] : 0u))) {
            sum_1 = sum_3;
            break;
        }
        i = i_1;
        sum = sum_3;
    }
    if (lane < Out_size / 4u) {
        Out[lane] = sum_1;
    }
}
