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

static void count(thread uint& calls) {
    calls = calls + 1u;
}

static void count_through(thread uint& calls) {
    count(calls);
}

static uint dot_uint4(uint4 a, uint4 b) {
    uint4 t = a * b;
    return t.x + t.y + t.z + t.w;
}

[[max_total_threads_per_threadgroup(1)]]
kernel void main0(
    const device uint* In [[buffer(0)]],
    device uint* Out [[buffer(1)]])
{
    uint calls = 0u;
    uint In_value = In[1];
    uint4 wheel = uint4(In_value) * uint4(1u, 2u, 3u, 4u);
    uint few = 0u;
    for (uint i = 0u; i < In[0]; i++) {
        count_through(calls);
        wheel = wheel.wxyz;
        few += 2u;
    }
    if (bool(In_value)) {
        uint4 wheel_1 = wheel;
        wheel_1.z = 9u;
        Out[4] = dot_uint4(wheel_1, wheel.wwww) - dot_uint4(wheel.yzwx, uint4(1u)) + 5u;
    }
    Out[0] = calls;
    Out[1] = wheel.y;
    Out[2] = wheel.w;
    Out[3] = wheel.x;
    Out[5] = few;
}
