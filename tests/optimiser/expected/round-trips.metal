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

static short to_int16_t(float x) {
    return (as_type<uint>(x) & 0x7fffffffu) > 0x7f800000u ? short(0) : short(precise::clamp(x, -32768.0, 32767.998));
}

static int to_int(float x) {
    return (as_type<uint>(x) & 0x7fffffffu) > 0x7f800000u ? 0 : x >= 2147483600.0 ? 2147483647 : int(precise::clamp(x, -2147483600.0, 2147483500.0));
}

[[max_total_threads_per_threadgroup(1)]]
kernel void main0(
    const device int* In [[buffer(0)]],
    device int* Out [[buffer(1)]])
{
    int In_value = In[0];
    Out[0] = In_value;
    Out[1] = int(short(In_value));
    int In_value_1 = In[1];
    short In_value_2 = short(In_value_1);
    Out[2] = int(to_int16_t(float(In_value_2)));
    Out[3] = int(ushort(int(In_value_2)));
    int In_value_3 = In[2];
    Out[4] = to_int(float(half(float(In_value_3))));
    Out[5] = In_value_3;
    Out[6] = int(bool(In_value_1));
}
