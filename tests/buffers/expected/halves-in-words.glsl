#version 460
// uniform_block(0) Block: register(b0)
// storage_block(1) List_block: register(t0)
// storage_block(2) Words_block: register(t1)
// storage_block(3) In_block: register(t2)
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 1) in;

layout(std140, binding = 0) uniform Block {
    uvec4 Block_registers[3];
};

layout(std430, binding = 1) readonly buffer List_block { uint List[]; };
layout(std430, binding = 2) readonly buffer Words_block { uint Words[]; };
layout(std430, binding = 3) readonly buffer In_block { uint In[]; };
layout(std430, binding = 0) buffer Out_block { float Out[]; };

void store_Out(uint index, float value) {
    if (index < uint(Out.length())) {
        Out[index] = value;
    }
}

uint load_Words(uint index) {
    return index < uint(Words.length()) ? Words[index] : 0u;
}

void main() {
    vec3 t = vec3(unpackHalf2x16(Block_registers[0].x >> 16u).x, unpackHalf2x16(Block_registers[0].y).x, unpackHalf2x16(Block_registers[0].y >> 16u).x);
    store_Out(0u, t.x);
    store_Out(1u, t.z);
    uint In_value = 0u < uint(In.length()) ? In[0] : 0u;
    store_Out(2u, In_value < 2u ? unpackHalf2x16(Block_registers[In_value + 1u].x).x : 0.0);
    store_Out(3u, unpackHalf2x16(Block_registers[2].x >> 16u).x);
    bool t_1 = 0u < uint(List.length()) / 6u;
    vec3 t_2 = t_1 ? vec3(unpackHalf2x16(List[0] >> 16u).x, unpackHalf2x16(List[1]).x, unpackHalf2x16(List[1] >> 16u).x) : vec3(0.0);
    store_Out(4u, t_2.x);
    store_Out(5u, t_2.z);
    store_Out(6u, t_1 ? unpackHalf2x16(List[5] >> 16u).x : 0.0);
    store_Out(7u, unpackHalf2x16(load_Words(1u) >> 16u).x);
}
