#version 460
// storage_block(1) In_block: register(t0)
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 1) in;

layout(std430, binding = 1) readonly buffer In_block { uint In[]; };
layout(std430, binding = 0) buffer Out_block { uint Out[]; };
const uint table[6] = uint[6](2u, 3u, 5u, 7u, 11u, 13u);

uint pick(uint values[8], uint at) {
    return values[at];
}

void main() {
    uint m[8] = uint[8](1u, 1u, 1u, 1u, 1u, 1u, 1u, 1u);
    for (uint i = 0u; i < (2u < uint(In.length()) ? In[2] : 0u) + 1u; i++) {
        m[i] = i * 10u;
    }
    uint In_value = 1u < uint(In.length()) ? In[1] : 0u;
    m[In_value] = m[In_value] + 1u;
    uint t = In_value - 1u;
    uvec2 t_1 = t == 0u ? uvec2(8u, 9u) : uvec2(1u);
    uvec2 t_2 = t == 1u ? uvec2(8u, 9u) : uvec2(1u);
    uint In_value_1 = 0u < uint(In.length()) ? In[0] : 0u;
    uint m_value = m[In_value_1];
    if (0u < uint(Out.length())) {
        Out[0] = m_value;
    }
    uint pick_result = pick(m, In_value);
    if (1u < uint(Out.length())) {
        Out[1] = pick_result;
    }
    uint t_3 = t_2[t];
    if (2u < uint(Out.length())) {
        Out[2] = t_3;
    }
    uint table_value = table[In_value_1];
    if (3u < uint(Out.length())) {
        Out[3] = table_value;
    }
    if (4u < uint(Out.length())) {
        Out[4] = 6u;
    }
    if (5u < uint(Out.length())) {
        Out[5] = t_1.y;
    }
    uint copy[8] = m;
    uint t_4 = In_value_1 - 1u;
    m[t_4] = 35u;
    uint copy_value = copy[t_4];
    if (6u < uint(Out.length())) {
        Out[6] = copy_value;
    }
    uint m_value_1 = m[4];
    if (7u < uint(Out.length())) {
        Out[7] = m_value_1;
    }
}
