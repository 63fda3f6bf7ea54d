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

struct Inner {
    bool flag;
    array<int, 2> values;
};

struct Inner_packed {
    uint flag;
    array<int, 2> values;
};

struct Outer_packed {
    array<Inner_packed, 2> inner;
    uint2 pair;
};

struct Outer {
    array<Inner, 2> inner;
    uint2 pair;
};

static Inner decode_Inner(Inner_packed value) {
    return Inner{bool(value.flag), value.values};
}

static Inner_packed encode_Inner(Inner value) {
    return Inner_packed{uint(value.flag), value.values};
}

static array<Inner_packed, 2> encode_2_Inner(array<Inner, 2> value) {
    return array<Inner_packed, 2>{encode_Inner(value[0]), encode_Inner(value[1])};
}

static Outer_packed encode_Outer(Outer value) {
    return Outer_packed{encode_2_Inner(value.inner), value.pair};
}

[[max_total_threads_per_threadgroup(1)]]
kernel void main0(
    const device Outer_packed* In [[buffer(0)]],
    device Outer_packed* Out [[buffer(1)]],
    constant uint* buffer_sizes [[buffer(2)]])
{
    uint In_size = buffer_sizes[0];
    uint Out_size = buffer_sizes[1];
    bool is_in_In = 0u < In_size / uint(sizeof(Outer_packed));
    bool flag = !(is_in_In && bool(In[0].inner[0].flag));
    bool is_in_Out = 0u < Out_size / uint(sizeof(Outer_packed));
    array<int, 2> values_value = array<int, 2>{};
    if (is_in_In) {
        values_value = In[0].inner[0].values;
    }
    Inner flag_1 = Inner{flag, values_value};
    Inner inner_value = Inner{};
    if (is_in_In) {
        inner_value = decode_Inner(In[0].inner[1]);
    }
    Outer flag_2 = Outer{array<Inner, 2>{flag_1, inner_value}, (is_in_In ? In[0].pair : uint2(0u)).yx};
    if (is_in_Out) {
        Out[0] = encode_Outer(flag_2);
    }
}
