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

static int divide_int(int a, int b) {
    bool t = b == 0;
    return t ? -1 : a / (t || (a == INT_MIN && b == -1) ? 1 : b);
}

[[max_total_threads_per_threadgroup(1)]]
kernel void main0(
    const device int* In [[buffer(0)]],
    device int* Out [[buffer(1)]],
    constant uint* buffer_sizes [[buffer(2)]])
{
    uint In_size = buffer_sizes[0];
    uint Out_size = buffer_sizes[1];
    int yes = int((0u < In_size / 4u ? In[0] : 0) != 0);
    int no = int((1u < In_size / 4u ? In[1] : 0) != 0);
    int t = int(uint(yes) * 3u);
    int t_1 = int(uint(t) - uint(t / 1021) * 1021u);
    if (0u < Out_size / 4u) {
        Out[0] = t_1;
    }
    int t_2 = int(uint(no) * 3u % 1021u);
    if (1u < Out_size / 4u) {
        Out[1] = t_2;
    }
    int t_3 = int(uint(divide_int(-5, yes | 1)) - 2u);
    int t_4 = int(uint(t_3) - uint(t_3 / 1021) * 1021u);
    if (2u < Out_size / 4u) {
        Out[2] = t_4;
    }
}
