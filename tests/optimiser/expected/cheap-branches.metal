// Written by hlslc.
// language: Metal 2.1
// entry: kernel main0
// threads: 1 x 1 x 1
// buffer(0): Table, register(b0, space0)
// buffer(1): In, register(t0, space0)
// buffer(2): Out, register(u0, space0)

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

struct Table_1 {
    array<uint4, 2> Rows;
};

static uint divide_uint(uint a, uint b) {
    bool t = b == 0u;
    return t ? 0xffffffffu : a / (t ? 1u : b);
}

static uint last_in_scope(uint x, const device uint* In) {
    uint result;
    switch (x) {
    case 0u: {
        result = 7u;
        break;
    }
    case 1u: {
        result = In[2] + 1u;
        break;
    }
    default: {
        result = In[1];
        break;
    }
    }
    return result;
}

static uint to_uint(float x) {
    return (as_type<uint>(x) & 0x7fffffffu) > 0x7f800000u ? 0u : x >= 4294967300.0 ? 0xffffffffu : uint(precise::clamp(x, 0.0, 4294967000.0));
}

static uint before_more(uint x, const device uint* In) {
    uint t;
    do {
        uint result;
        uint t_1;
        bool t_2 = false;
        switch (x) {
        case 0u: {
            t_1 = 7u;
            t_2 = true;
            break;
        }
        case 1u: {
            result = In[2] + 1u;
            break;
        }
        default: {
            result = In[1];
            break;
        }
        }
        if (t_2) {
            t = t_1;
            break;
        }
        t = result * 2u;
    } while (false);
    return t;
}

[[max_total_threads_per_threadgroup(1)]]
kernel void main0(
    constant Table_1& Table [[buffer(0)]],
    const device uint* In [[buffer(1)]],
    device uint* Out [[buffer(2)]])
{
    uint one = In[0];
    uint zero = In[1];
    uint nine = In[2];
    bool one_1 = bool(one);
    Out[0] = one_1 ? nine / 3u : nine;
    bool zero_1 = bool(zero);
    Out[1] = zero_1 ? divide_uint(nine, zero) : nine;
    Out[2] = one_1 ? Table.Rows[1].x : nine;
    Out[3] = one_1 ? Table.Rows[one].x : nine;
    Out[4] = zero_1 ? In[nine] : nine;
    Out[5] = last_in_scope(one, In);
    Out[6] = one_1 ? to_uint(sqrt(float(nine)) + 0.5) : zero;
    Out[7] = before_more(one, In);
}
