#version 460

out vec4 v_UV0;

void main() {
    uint id_value = uint(gl_VertexID);
    vec2 t = vec2(float(id_value & 1u), float(id_value >> 1u)) * 2.0;
    gl_Position = vec4(t.x * 2.0 - 1.0, -(1.0 - t.y * 2.0), -1.0, 1.0);
    v_UV0 = vec4(t, 0.0, 0.0);
}
#version 460
// storage_block(1) Out_block: register(u1)

layout(location = 0) out vec4 o_SV_TARGET0;
in vec4 v_UV0;

layout(std430, binding = 1) buffer Out_block { vec2 Out[]; };

void store_Out(uint index, vec2 value) {
    if (index < uint(Out.length())) {
        Out[index] = value;
    }
}

void main() {
    bool isFirst = all(lessThan(v_UV0.xy, vec2(0.5)));
    vec4 t = interpolateAtCentroid(v_UV0);
    if (isFirst) {
        store_Out(0u, t.xy);
    }
    vec4 t_1 = interpolateAtSample(v_UV0, 0);
    if (isFirst) {
        store_Out(1u, t_1.xy);
    }
    vec4 t_2 = interpolateAtOffset(v_UV0, vec2(4.0, -2.0) / 16.0);
    if (isFirst) {
        store_Out(2u, t_2.xy);
    }
    o_SV_TARGET0 = vec4(1.0);
}
