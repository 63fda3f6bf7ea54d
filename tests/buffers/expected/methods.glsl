#version 460
// storage_block(3) Raw_block: register(t0)
// storage_block(4) Pairs_block: register(t1)
// storage_block(1) Words_block: register(u1)
// storage_block(2) Stack_block: register(u2)
// storage_block(5) Stack_counter_block: counter of register(u2)
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 1) in;

layout(std430, binding = 3) readonly buffer Raw_block { uint Raw[]; };
layout(std430, binding = 4) readonly buffer Pairs_block { uvec2 Pairs[]; };
layout(std430, binding = 1) buffer Words_block { uint Words[]; };
layout(std430, binding = 2) buffer Stack_block { uint Stack[]; };
layout(std430, binding = 5) buffer Stack_counter_block { uint Stack_counter; };
layout(std430, binding = 0) buffer Out_block { uvec4 Out[]; };
uint next = 0u;

uvec2 load_Pairs(uint index) {
    return index < uint(Pairs.length()) ? Pairs[index] : uvec2(0u);
}

uint load_Raw(uint index) {
    return index < uint(Raw.length()) ? Raw[index] : 0u;
}

void put(uvec4 value) {
    uint next_1 = next;
    next = next_1 + 1u;
    if (next_1 < uint(Out.length())) {
        Out[next_1] = value;
    }
}

void store_Words(uint index, uint word) {
    if (index < uint(Words.length())) {
        Words[index] = word;
    }
}

void main() {
    uvec2 Pairs_value = load_Pairs(1u);
    uint at = Pairs_value.y;
    uint t = (at * 2u) >> 2u;
    uvec3 Raw_value = uvec3(load_Raw(t), load_Raw(t + 1u), load_Raw(t + 2u));
    put(uvec4(load_Raw(at >> 2u), Raw_value));
    uint t_1 = (at * 3u) >> 2u;
    uvec2 Raw_value_1 = uvec2(load_Raw(t_1), load_Raw(t_1 + 1u));
    uvec2 Pairs_value_1 = load_Pairs(uint(int(at / 2u)));
    put(uvec4(Raw_value_1, Pairs_value_1));
    uint t_2 = at >> 2u;
    uvec4 Raw_value_2 = uvec4(load_Raw(t_2), load_Raw(t_2 + 1u), load_Raw(t_2 + 2u), load_Raw(t_2 + 3u));
    put(Raw_value_2);
    store_Words(0u, at + 3u);
    uvec2 Pairs_value_2 = load_Pairs(0u);
    uint t_3 = at >> 2u;
    store_Words(t_3, Pairs_value_2.x);
    store_Words(t_3 + 1u, Pairs_value_2.y);
    store_Words(3u, 3u);
    store_Words(4u, at);
    store_Words(5u, 5u);
    uvec4 t_4 = Pairs_value.y + uvec4(2u, 3u, 4u, 5u);
    store_Words(6u, t_4.x);
    store_Words(7u, t_4.y);
    store_Words(8u, t_4.z);
    store_Words(9u, t_4.w);
    put(uvec4(uint(Raw.length()) * 4u, uint(Pairs.length()), 8u, uint(Words.length()) * 4u));
    uint Stack_index = atomicAdd(Stack_counter, 1u);
    put(uvec4(Stack_index < uint(Stack.length()) ? Stack[Stack_index] : 0u));
}
