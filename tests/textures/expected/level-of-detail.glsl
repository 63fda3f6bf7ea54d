#version 460

out vec4 v_UV0;

void main() {
    uint id_value = uint(gl_VertexID);
    vec2 t = vec2(float(id_value & 1u), float(id_value >> 1u)) * 2.0;
    gl_Position = vec4(t.x * 2.0 - 1.0, -(1.0 - t.y * 2.0), -1.0, 1.0);
    v_UV0 = vec4(t, 0.0, 0.0);
}
#version 460
// texture(0) Levels_Nearest: register(t0); with register(s0)
// storage_block(1) Out_block: register(u1)

layout(location = 0) out vec4 o_SV_TARGET0;
in vec4 v_UV0;

layout(binding = 0) uniform sampler2D Levels_Nearest;
layout(std430, binding = 1) buffer Out_block { float Out[]; };
bool isFirst = false;
uint next = 0u;

void put(float value) {
    if (isFirst) {
        uint next_value = next;
        if (next_value < uint(Out.length())) {
            Out[next_value] = value;
        }
    }
    next = next + 1u;
}

void main() {
    isFirst = all(lessThan(v_UV0.xy, vec2(0.5)));
    float t = textureQueryLod(Levels_Nearest, v_UV0.xy).x;
    put(t);
    vec2 t_1 = v_UV0.xy * 8.0;
    float t_2 = textureQueryLod(Levels_Nearest, t_1).x;
    put(t_2);
    float t_3 = textureQueryLod(Levels_Nearest, t_1).y;
    put(t_3);
    o_SV_TARGET0 = vec4(1.0);
}
