// Written by hlslc.
// language: Metal 2.1
// entry: kernel main0
// threads: 1 x 1 x 1
// buffer(0): First, register(t0, space0)
// buffer(1): Second, register(t1, space0)
// buffer(2): Third, register(t2, space0)
// buffer(3): Out, register(u0, space0)
// buffer(4): buffer sizes

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

[[max_total_threads_per_threadgroup(1)]]
kernel void main0(
    const device int* First [[buffer(0)]],
    const device int* Second [[buffer(1)]],
    const device int* Third [[buffer(2)]],
    device int* Out [[buffer(3)]],
    constant uint* buffer_sizes [[buffer(4)]])
{
    uint First_size = buffer_sizes[0];
    uint Second_size = buffer_sizes[1];
    uint Third_size = buffer_sizes[2];
    uint Out_size = buffer_sizes[3];
    int First_value = 0u < First_size / 4u ? First[0] : 0;
    int First_value_1 = First_value;
    if (!(First_value > 50)) {
        int sum = int(uint(First_value) + uint(0u < Second_size / 4u ? Second[0] : 0));
        First_value_1 = sum > 50 ? sum : int(uint(sum) + uint(0u < Third_size / 4u ? Third[0] : 0));
    }
    if (0u < Out_size / 4u) {
        Out[0] = First_value_1;
    }
    int sum = int(uint(First_value) + uint(0u < Second_size / 4u ? Second[0] : 0));
    int sum_1 = int(uint(sum) + uint(0u < Third_size / 4u ? Third[0] : 0));
    if (1u < Out_size / 4u) {
        Out[1] = sum_1;
    }
}
