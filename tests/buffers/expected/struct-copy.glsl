#version 460
// storage_block(1) In_block: register(t0)
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 1) in;

struct Inner_packed {
    uint flag;
    int values[2];
};

struct Outer_packed {
    Inner_packed inner[2];
    uvec2 pair;
};

layout(std430, binding = 1) readonly buffer In_block { Outer_packed In[]; };
layout(std430, binding = 0) buffer Out_block { Outer_packed Out[]; };

struct Inner {
    bool flag;
    int values[2];
};

struct Outer {
    Inner inner[2];
    uvec2 pair;
};

Inner decode_Inner(Inner_packed value) {
    return Inner(bool(value.flag), value.values);
}

Inner_packed encode_Inner(Inner value) {
    return Inner_packed(uint(value.flag), value.values);
}

Inner_packed[2] encode_2_Inner(Inner value[2]) {
    return Inner_packed[2](encode_Inner(value[0]), encode_Inner(value[1]));
}

Outer_packed encode_Outer(Outer value) {
    return Outer_packed(encode_2_Inner(value.inner), value.pair);
}

void main() {
    bool is_in_In = 0u < uint(In.length());
    bool flag = !(is_in_In && bool(In[0].inner[0].flag));
    bool is_in_Out = 0u < uint(Out.length());
    int values_value[2] = int[2](0, 0);
    if (is_in_In) {
        values_value = In[0].inner[0].values;
    }
    Inner flag_1 = Inner(flag, values_value);
    Inner inner_value = Inner(false, int[2](0, 0));
    if (is_in_In) {
        inner_value = decode_Inner(In[0].inner[1]);
    }
    Outer flag_2 = Outer(Inner[2](flag_1, inner_value), (is_in_In ? In[0].pair : uvec2(0u)).yx);
    if (is_in_Out) {
        Out[0] = encode_Outer(flag_2);
    }
}
