#version 460
// storage_block(1) In_block: register(t0)
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 1) in;

layout(std430, binding = 1) readonly buffer In_block { uint In[]; };
layout(std430, binding = 0) buffer Out_block { uint Out[]; };

uint load_In(uint index) {
    return index < uint(In.length()) ? In[index] : 0u;
}

void store_Out(uint index, uint value) {
    if (index < uint(Out.length())) {
        Out[index] = value;
    }
}

void main() {
    uint r = load_In(2u);
    bool In_value = bool(load_In(0u));
    uint r_1 = r;
    if (In_value) {
        r_1 = r + 7u;
    }
    uint r_2 = r;
    if (bool(load_In(1u))) {
        r_2 = 0u;
    }
    if (In_value) {
        r += r_2;
    }
    store_Out(0u, r_1);
    store_Out(1u, r_2);
    store_Out(2u, r);
}
