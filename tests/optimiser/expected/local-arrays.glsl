#version 460
// storage_block(1) In_block: register(t0)
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 1) in;

layout(std430, binding = 1) readonly buffer In_block { uint In[]; };
layout(std430, binding = 0) buffer Out_block { uint Out[]; };
const uint table[6] = uint[6](2u, 3u, 5u, 7u, 11u, 13u);

uint load_In(uint index) {
    return index < uint(In.length()) ? In[index] : 0u;
}

void store_Out(uint index, uint value) {
    if (index < uint(Out.length())) {
        Out[index] = value;
    }
}

uint pick(uint values[8], uint at) {
    return values[at];
}

void main() {
    uint m[8] = uint[8](1u, 1u, 1u, 1u, 1u, 1u, 1u, 1u);
    for (uint i = 0u; i < load_In(2u) + 1u; i++) {
        m[i] = i * 10u;
    }
    uint In_value = load_In(1u);
    m[In_value] = m[In_value] + 1u;
    uint t = In_value - 1u;
    uint In_value_1 = load_In(0u);
    store_Out(0u, m[In_value_1]);
    store_Out(1u, pick(m, In_value));
    store_Out(2u, (t == 1u ? uvec2(8u, 9u) : uvec2(1u))[t]);
    store_Out(3u, table[In_value_1]);
    store_Out(4u, 6u);
    store_Out(5u, (t == 0u ? uvec2(8u, 9u) : uvec2(1u)).y);
    uint copy[8] = m;
    uint t_1 = In_value_1 - 1u;
    m[t_1] = 35u;
    store_Out(6u, copy[t_1]);
    store_Out(7u, m[4]);
}
