// Written by hlslc.
// language: Metal 2.1
// entry: kernel main0
// threads: 1 x 1 x 1
// buffer(0): Out, register(u0, space0)
// buffer(1): buffer sizes

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

[[max_total_threads_per_threadgroup(1)]]
kernel void main0(
    device int* Out [[buffer(0)]],
    constant uint* buffer_sizes [[buffer(1)]])
{
    uint Out_size = buffer_sizes[0];
    if (0u < Out_size / 4u) {
        Out[0] = 5;
    }
    if (1u < Out_size / 4u) {
        Out[1] = -1;
    }
    if (2u < Out_size / 4u) {
        Out[2] = 2;
    }
    if (3u < Out_size / 4u) {
        Out[3] = 4;
    }
    if (4u < Out_size / 4u) {
        Out[4] = 8;
    }
    if (5u < Out_size / 4u) {
        Out[5] = 3;
    }
    if (6u < Out_size / 4u) {
        Out[6] = 1;
    }
    if (7u < Out_size / 4u) {
        Out[7] = 93;
    }
}
