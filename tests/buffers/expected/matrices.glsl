#version 460
// uniform_block(0) Constants: register(b0)
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 1) in;

layout(std140, binding = 0) uniform Constants {
    uvec4 Constants_registers[8];
};

layout(std430, binding = 0) buffer Out_block { int Out[]; };

void store_Out(uint index, int value) {
    if (index < uint(Out.length())) {
        Out[index] = value;
    }
}

int to_int(float x) {
    return (floatBitsToUint(x) & 0x7fffffffu) > 0x7f800000u ? 0 : x >= 2147483600.0 ? 2147483647 : int(clamp(x, -2147483600.0, 2147483500.0));
}

void main() {
    ivec3 a[2] = ivec3[2](ivec3(int(Constants_registers[0].x), int(Constants_registers[1].x), int(Constants_registers[2].x)), ivec3(int(Constants_registers[0].y), int(Constants_registers[1].y), int(Constants_registers[2].y)));
    ivec3 b[2] = ivec3[2](ivec3(uvec3(Constants_registers[3].x, Constants_registers[3].y, Constants_registers[3].z)), ivec3(uvec3(Constants_registers[4].x, Constants_registers[4].y, Constants_registers[4].z)));
    vec3 c[1] = vec3[1](vec3(uintBitsToFloat(Constants_registers[5].x), uintBitsToFloat(Constants_registers[6].x), uintBitsToFloat(Constants_registers[7].x)));
    for (uint i = 0u; i < 6u; i++) {
        uint t = i % 3u;
        bool t_1 = i / 3u == 1u;
        store_Out(i, (t_1 ? a[1] : a[0])[t]);
        store_Out(i + 6u, (t_1 ? b[1] : b[0])[t]);
    }
    uint t = Constants_registers[7].z + 1u;
    bool t_1 = t < 2u;
    uint t_2 = t * 4u;
    ivec3 row = ivec3(0);
    if (t_1) {
        uint t_3 = t_2 >> 2u;
        uint t_4 = (t_2 + 16u) >> 2u;
        uint t_5 = (t_2 + 32u) >> 2u;
        row = ivec3(int(Constants_registers[t_3 >> 2u][t_3 & 3u]), int(Constants_registers[t_4 >> 2u][t_4 & 3u]), int(Constants_registers[t_5 >> 2u][t_5 & 3u]));
    }
    for (uint j = 0u; j < 3u; j++) {
        store_Out(j + 12u, to_int(c[0][j]));
        store_Out(j + 15u, row[j]);
    }
    uint t_3 = Constants_registers[7].z + 2u;
    int Constants_registers_value = 0;
    if (t_1 && t_3 < 3u) {
        uint t_4 = (t_3 * 16u + t_2) >> 2u;
        Constants_registers_value = int(Constants_registers[t_4 >> 2u][t_4 & 3u]);
    }
    store_Out(18u, Constants_registers_value);
    store_Out(19u, to_int(t_3 < 3u ? uintBitsToFloat(Constants_registers[t_3 + 5u].x) : 0.0));
    store_Out(20u, int(bool(Constants_registers[7].y)));
}
