// Written by hlslc.
// language: Metal 2.1
// entry: kernel main0
// threads: 4 x 1 x 1
// buffer(0): In, register(t0, space0)
// buffer(1): Out, register(u0, space0)
// buffer(2): buffer sizes

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

[[max_total_threads_per_threadgroup(4)]]
kernel void main0(
    const device int* In [[buffer(0)]],
    device int* Out [[buffer(1)]],
    uint id [[thread_index_in_threadgroup]],
    constant uint* buffer_sizes [[buffer(2)]])
{
    uint In_size = buffer_sizes[0];
    uint Out_size = buffer_sizes[1];
    int next = -1;
    switch (id < In_size / 4u ? In[id] : 0) {
    case 0: {
        int sum = 0;
        for (int i = 0; i < 4; i++) {
            sum = int(uint(sum) + uint(i));
        }
        next = sum;
        break;
    }
    case 1: {
        int In_value = 3u < In_size / 4u ? In[3] : 0;
        int twice = int(uint(In_value) * 2u);
        int sum = int(uint(In_value) * 4u);
        next = bool(twice) ? sum : 0;
        break;
    }
    case 2: {
        next = int(uint(2u < In_size / 4u ? In[2] : 0) + 1u);
        break;
    }
    default: {
        break;
    }
    }
    if (id < Out_size / 4u) {
        Out[id] = next;
    }
}
