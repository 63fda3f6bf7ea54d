// Written by hlslc.
// language: Metal 2.1
// entry: kernel main0
// threads: 1 x 1 x 1
// buffer(0): In, register(t0, space0)
// buffer(1): Rows, register(u1, space0)
// buffer(2): Out, register(u0, space0)

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

struct Pair {
    uint first;
    uint second;
};

constant array<uint, 5> table = array<uint, 5>{1u, 3u, 5u, 7u, 5u};

constant array<uint, 5> table_1 = array<uint, 5>{10u, 20u, 30u, 40u, 50u};

struct Row {
    array<uint, 5> items;
};

[[max_total_threads_per_threadgroup(1)]]
kernel void main0(
    const device uint* In [[buffer(0)]],
    device Row* Rows [[buffer(1)]],
    device uint* Out [[buffer(2)]])
{
    uint one = In[0];
    uint four = In[1];
    array<Pair, 2> pairs = array<Pair, 2>{Pair{one, one}, Pair{four, four}};
    bool t = one == 1u;
    Out[0] = one == 2u ? 7u : t ? four : one;
    Out[1] = select(uint2(0u, one), uint2(0u, four), bool2(t)).y;
    Out[2] = one;
    Out[3] = pairs[one].second;
    Out[4] = table[four];
    Out[5] = table[one];
    Out[6] = table[one + 1u];
    Out[7] = table_1[four];
    Row before = Rows[0];
    array<uint, 5> before_1 = before.items;
    Rows[0].items[four] = 9u;
    Row after = Rows[0];
    array<uint, 5> after_1 = after.items;
    Out[8] = before_1[four];
    Out[9] = after_1[four];
    array<uint, 5> mixed = array<uint, 5>{};
    mixed[one] = 3u;
    Out[10] = four + mixed[four - 3u] + 5u;
}
