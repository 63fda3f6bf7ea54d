#version 460
// uniform_block(0) Constants: register(b0)
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 1) in;

layout(std140, binding = 0) uniform Constants {
    uvec4 Constants_registers[8];
};

layout(std430, binding = 0) buffer Out_block { int Out[]; };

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
        int t_2 = (t_1 ? a[1] : a[0])[t];
        if (i < uint(Out.length())) {
            Out[i] = t_2;
        }
        int t_3 = (t_1 ? b[1] : b[0])[t];
        uint t_4 = i + 6u;
        if (t_4 < uint(Out.length())) {
            Out[t_4] = t_3;
        }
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
        int to_int_result = to_int(c[0][j]);
        uint t_3 = j + 12u;
        if (t_3 < uint(Out.length())) {
            Out[t_3] = to_int_result;
        }
        int t_4 = row[j];
        uint t_5 = j + 15u;
        if (t_5 < uint(Out.length())) {
            Out[t_5] = t_4;
        }
    }
    uint t_3 = Constants_registers[7].z + 2u;
    int Constants_registers_value = 0;
    if (t_1 && t_3 < 3u) {
        uint t_4 = (t_3 * 16u + t_2) >> 2u;
        Constants_registers_value = int(Constants_registers[t_4 >> 2u][t_4 & 3u]);
    }
    if (18u < uint(Out.length())) {
        Out[18] = Constants_registers_value;
    }
    int to_int_result = to_int(t_3 < 3u ? uintBitsToFloat(Constants_registers[t_3 + 5u].x) : 0.0);
    if (19u < uint(Out.length())) {
        Out[19] = to_int_result;
    }
    int Constants_registers_value_1 = int(bool(Constants_registers[7].y));
    if (20u < uint(Out.length())) {
        Out[20] = Constants_registers_value_1;
    }
}
