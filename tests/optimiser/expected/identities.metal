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

static int to_int(float x) {
    return (as_type<uint>(x) & 0x7fffffffu) > 0x7f800000u ? 0 : x >= 2147483600.0 ? 2147483647 : int(precise::clamp(x, -2147483600.0, 2147483500.0));
}

[[max_total_threads_per_threadgroup(1)]]
kernel void main0(
    const device int* In [[buffer(0)]],
    device int* Out [[buffer(1)]])
{
    int five = In[0];
    int minus_three = In[1];
    uint count = uint(five);
    bool no = bool(In[2]);
    bool yes = bool(In[3]);
    float real = float(minus_three);
    Out[0] = int(-uint(five));
    Out[1] = int(0u - count);
    Out[2] = to_int(-real);
    Out[3] = 0;
    Out[4] = 1;
    Out[5] = int(minus_three < 0);
    Out[6] = 3;
    int yes_1 = int(yes);
    Out[7] = yes_1;
    Out[8] = int(!yes);
    int no_1 = int(no);
    Out[9] = int(!no);
    Out[10] = no_1;
    Out[11] = int(yes_1 == 2);
    Out[12] = int2(uint2(int2(five, minus_three)) * uint2(int2(1, 2))).y;
    Out[13] = minus_three;
    Out[14] = int(no || yes);
    Out[15] = int(no && yes);
    Out[16] = no_1;
    Out[17] = int(any(bool2(no, yes)));
    Out[18] = int(all(bool2(yes, no)));
    Out[19] = int(uint(five) + uint(minus_three));
    Out[20] = to_int(float(five));
    Out[21] = int(as_type<int>(real) == -1069547520);
    Out[22] = to_int(real);
    Out[23] = yes_1;
    Out[24] = int(bool(five));
    Out[25] = to_int(float(to_int(real / 2.0)) * 2.0);
    Out[26] = yes ? 12 : 18;
    Out[27] = int(uint(five) * uint(yes ? 4 : 6));
    Out[28] = 11;
    Out[29] = 16;
    Out[30] = 17;
}
