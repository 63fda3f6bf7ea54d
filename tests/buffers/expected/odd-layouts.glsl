#version 460
// uniform_block(0) Gaps: register(b0)
// storage_block(1) List_block: register(t0)
// storage_block(2) In_block: register(t1)
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 1) in;

layout(std140, binding = 0) uniform Gaps {
    uvec4 Gaps_registers[8];
};

struct Packed_packed {
    float lead;
    float rows[2][3];
    float columns[3][2];
    float tail[3];
};

layout(std430, binding = 1) readonly buffer List_block { Packed_packed List[]; };
layout(std430, binding = 2) readonly buffer In_block { uint In[]; };
layout(std430, binding = 0) buffer Out_block { float Out[]; };
shared mat2x3 Shared[2];

void store_Out(uint index, float value) {
    if (index < uint(Out.length())) {
        Out[index] = value;
    }
}

mat2x3 decode_float2x3(float value[2][3]) {
    return mat2x3(vec3(value[0][0], value[0][1], value[0][2]), vec3(value[1][0], value[1][1], value[1][2]));
}

void main() {
    uint one = uint(In.length());
    uint one_1 = 0u < one ? In[0] : 0u;
    store_Out(0u, one_1 < 2u ? uintBitsToFloat(Gaps_registers[one_1 + 1u].z) : 0.0);
    store_Out(1u, uintBitsToFloat(Gaps_registers[2].w));
    uint t = one_1 * 4u;
    float Gaps_registers_value = 0.0;
    if (one_1 < 4u) {
        uint t_1 = (t + 96u) >> 2u;
        Gaps_registers_value = uintBitsToFloat(Gaps_registers[t_1 >> 2u][t_1 & 3u]);
    }
    store_Out(2u, Gaps_registers_value);
    store_Out(3u, uintBitsToFloat(uvec2(Gaps_registers[7].z, Gaps_registers[7].w)).y + uintBitsToFloat(uvec4(Gaps_registers[0].x, Gaps_registers[0].y, Gaps_registers[0].z, Gaps_registers[0].w)).x);
    bool is_in_List = one_1 < uint(List.length());
    store_Out(4u, is_in_List && one_1 < 2u ? List[one_1].rows[one_1][2] : 0.0);
    store_Out(5u, is_in_List && one_1 < 2u ? List[one_1].columns[2][one_1] : 0.0);
    store_Out(6u, 1u < uint(List.length()) && one_1 < 3u ? List[1].columns[one_1][1] : 0.0);
    vec3 tail_value = vec3(0.0);
    if (is_in_List) {
        float tail_value_1[3] = List[one_1].tail;
        tail_value = vec3(tail_value_1[0], tail_value_1[1], tail_value_1[2]);
    }
    store_Out(7u, tail_value.z);
    store_Out(8u, is_in_List && one_1 < 3u ? List[one_1].tail[one_1] : 0.0);
    mat2x3 Shared_1 = mat2x3(0.0);
    if (0u < uint(List.length())) {
        Shared_1 = decode_float2x3(List[0].rows);
    }
    Shared[one_1] = Shared_1;
    store_Out(9u, Shared[1][one_1][one_1]);
}
