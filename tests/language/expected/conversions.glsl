#version 460
// storage_block(1) In_block: register(t0)
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 1) in;

layout(std430, binding = 1) readonly buffer In_block { float In[]; };
layout(std430, binding = 0) buffer Out_block { float Out[]; };

int to_int(float x) {
    return (floatBitsToUint(x) & 0x7fffffffu) > 0x7f800000u ? 0 : x >= 2147483600.0 ? 2147483647 : int(clamp(x, -2147483600.0, 2147483500.0));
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
    int to_int_result = to_int(In_value_1);
    bool In_value_2 = bool(In_value);
    if (0u < uint(Out.length())) {
        Out[0] = In_value;
    }
    float to_int_result_1 = float(to_int_result);
    if (1u < uint(Out.length())) {
        Out[1] = to_int_result_1;
    }
    if (2u < uint(Out.length())) {
        Out[2] = 3.0;
    }
    float In_value_3 = float(In_value_2);
    if (3u < uint(Out.length())) {
        Out[3] = In_value_3;
    }
    if (4u < uint(Out.length())) {
        Out[4] = In_value;
    }
    if (5u < uint(Out.length())) {
        Out[5] = 4.0;
    }
    if (6u < uint(Out.length())) {
        Out[6] = In_value_1;
    }
    float t = float(0xffffffffu < to_uint(In_value));
    if (7u < uint(Out.length())) {
        Out[7] = t;
    }
    float divide_int_result = float(divide_int(7, to_int(-In_value_1)));
    if (8u < uint(Out.length())) {
        Out[8] = divide_int_result;
    }
}
