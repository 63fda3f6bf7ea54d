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
    uint last = In[0];
    uint first = In[1];
    array<uint, 40> too_short = array<uint, 40>{};
    array<uint, 40> late = array<uint, 40>{};
    array<uint, 40> strided = array<uint, 40>{};
    array<uint, 40> left = array<uint, 40>{};
    array<uint, 40> elsewhere = array<uint, 40>{};
    array<uint, 40> read = array<uint, 40>{};
    array<uint, 40> other = array<uint, 40>{};
    array<uint, 40> whole;
    for (uint i = 0u; i < 39u; i++) {
        too_short[i] = 1u;
    }
    for (uint i = 1u; i < 40u; i++) {
        late[i] = 1u;
    }
    for (uint i = 0u; i < 40u; i += 2u) {
        strided[i] = 1u;
    }
    for (uint i = 0u; i < 40u; i++) {
        if (last == i) {
            break;
        }
        left[i] = 1u;
    }
    for (uint i = 0u; i < 40u; i++) {
        elsewhere[In[2]] = 1u;
    }
    for (uint i = 0u; i < 40u; i++) {
        if (first == i) {
            Out[5] = read[last];
        }
        read[i] = 1u;
    }
    other[first] = 1u;
    uint whole_1 = 0u;
    while (whole_1 < 40u) {
        uint whole_2 = whole_1 + 1u;
        whole[whole_1] = whole_2;
        whole_1 = whole_2;
    }
    Out[0] = too_short[last];
    Out[1] = late[first];
    Out[2] = strided[last];
    Out[3] = left[last];
    Out[4] = elsewhere[last];
    Out[6] = other[last];
    Out[7] = whole[last];
}
