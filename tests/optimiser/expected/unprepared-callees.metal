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

static uint unrolled(uint trips, const device uint* In) {
    uint sum = 0u;
    for (uint i = 0u; i < trips; i++) {
        sum += In[0];
    }
    return sum;
}

static uint through(uint trips, const device uint* In) {
    return unrolled(trips, In);
}

static uint from_array(uint a, uint b, uint at) {
    array<uint, 6> all_ = array<uint, 6>{a, b, 0u, 0u, 0u, 0u};
    return all_[at];
}

static uint kept(uint x) {
    return x * 3u + 2u;
}

[[max_total_threads_per_threadgroup(1)]]
kernel void main0(
    const device uint* In [[buffer(0)]],
    device uint* Out [[buffer(1)]])
{
    uint two = In[0];
    uint three = In[1];
    Out[0] = through(1u, In);
    Out[1] = through(2u, In);
    Out[2] = through(3u, In);
    Out[3] = from_array(two, three, 0u);
    Out[4] = from_array(two, three, 1u);
    Out[5] = from_array(three, two, 1u);
    Out[6] = three;
    Out[7] = two;
    Out[8] = three;
    Out[9] = kept(1u);
    Out[10] = kept(two);
    Out[11] = kept(three);
}
