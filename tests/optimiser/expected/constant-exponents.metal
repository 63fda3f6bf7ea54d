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

static float power(float x, float y) {
    return powr(x, y);
}

static float product(float x, float y) {
    return x * y;
}

[[max_total_threads_per_threadgroup(1)]]
kernel void main0(
    const device float* In [[buffer(0)]],
    device float* Out [[buffer(1)]])
{
    float In_value = In[0];
    Out[0] = In_value * In_value;
    float In_value_1 = In[1];
    Out[1] = power(In_value_1, 0.5);
    Out[2] = power(In_value_1, In[2]);
    Out[3] = product(In_value, 2.0);
}
