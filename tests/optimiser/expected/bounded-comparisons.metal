// Written by hlslc.
// language: Metal 2.1
// entry: kernel main0
// threads: 1 x 1 x 1
// buffer(0): In, register(t0, space0)
// buffer(1): Out, register(u0, space0)

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

[[max_total_threads_per_threadgroup(1)]]
kernel void main0(
    const device uint* In [[buffer(0)]],
    device uint* Out [[buffer(1)]])
{
    uint seven = In[0];
    uint largest = In[1];
    int minus_one = int(largest);
    int highest = int(In[2]);
    Out[0] = 1u;
    Out[1] = uint(seven % 8u < 7u);
    Out[2] = uint(int(uint(minus_one) - uint(minus_one / 8) * 8u) >= 0);
    uint t = (seven & 7u) + 2u;
    Out[3] = 1u;
    Out[4] = uint(t < 9u);
    Out[5] = 1u;
    Out[6] = uint(t > 2u);
    Out[7] = 1u;
    Out[8] = uint(clamp(minus_one, 1, 4) > 1);
    uint t_1 = max(largest, 3u);
    Out[9] = 1u;
    Out[10] = uint(t_1 < 0xffffffffu);
    Out[11] = 1u;
    Out[12] = uint(max(highest, 3) < 2147483647);
    Out[13] = uint(t_1 + 1u > 3u);
    Out[14] = uint(uint(min(minus_one, 3)) <= 3u);
}
