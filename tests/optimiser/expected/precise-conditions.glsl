#version 460
// storage_block(1) In_block: register(t0)
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 1) in;

layout(std430, binding = 1) readonly buffer In_block { float In[]; };
layout(std430, binding = 0) buffer Out_block { float Out[]; };

float load_In(uint index) {
    return index < uint(In.length()) ? In[index] : 0.0;
}

void store_Out(uint index, float value) {
    if (index < uint(Out.length())) {
        Out[index] = value;
    }
}

int precise_to_int(float x) {
    return (floatBitsToUint(x) & 0x7fffffffu) > 0x7f800000u ? 0 : x >= 2147483600.0 ? 2147483647 : int(clamp(x, -2147483600.0, 2147483500.0));
}

void main() {
    float In_value = load_In(0u);
    float In_value_1 = load_In(1u);
    precise float t = In_value + In_value_1;
    precise float t_1 = t - In_value;
    float t_2 = 5.0;
    if (t_1 > 0.5) {
        t_2 = 6.0;
    }
    store_Out(0u, t_2);
    float total = 0.0;
    float at = 0.5;
    while (true) {
        precise float t_3 = In_value * 2.0;
        precise float t_4 = In_value_1 + t_3;
        precise float t_5 = t_4 - t_3;
        if (!(at < t_5)) {
            break;
        }
        precise float total_1 = total + load_In(2u);
        precise float at_1 = at + 1.0;
        total = total_1;
        at = at_1;
    }
    store_Out(1u, total);
    precise float t_3 = In_value * 4.0;
    precise float t_4 = In_value_1 + t_3;
    precise float t_5 = t_4 - t_3;
    float In_value_2;
    switch (precise_to_int(t_5)) {
    case 0: {
        In_value_2 = 2.0;
        break;
    }
    default: {
        In_value_2 = load_In(2u);
        break;
    }
    }
    store_Out(2u, In_value_2);
}
