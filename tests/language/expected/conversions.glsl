#version 460
// storage_block(1) In_block: register(t0)
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 1) in;

layout(std430, binding = 1) readonly buffer In_block { float In[]; };
layout(std430, binding = 0) buffer Out_block { float Out[]; };

int to_int(float x) {
    return (floatBitsToUint(x) & 0x7fffffffu) > 0x7f800000u ? 0 : x >= 2147483600.0 ? 2147483647 : int(clamp(x, -2147483600.0, 2147483500.0));
}

void store_Out(uint index, float value) {
    if (index < uint(Out.length())) {
        Out[index] = value;
    }
}

uint to_uint(float x) {
    return (floatBitsToUint(x) & 0x7fffffffu) > 0x7f800000u ? 0u : x >= 4294967300.0 ? 0xffffffffu : uint(clamp(x, 0.0, 4294967000.0));
}

int divide_int(int a, int b) {
    bool t = b == 0;
    return t ? -1 : a / (t || (a == int(0x80000000) && b == -1) ? 1 : b);
}

void main() {
    float In_value = 0u < uint(In.length()) ? In[0] : 0.0;
    float In_value_1 = 1u < uint(In.length()) ? In[1] : 0.0;
    store_Out(0u, In_value);
    store_Out(1u, float(to_int(In_value_1)));
    store_Out(2u, 3.0);
    store_Out(3u, float(bool(In_value)));
    store_Out(4u, In_value);
    store_Out(5u, 4.0);
    store_Out(6u, In_value_1);
    store_Out(7u, float(0xffffffffu < to_uint(In_value)));
    store_Out(8u, float(divide_int(7, to_int(-In_value_1))));
}
