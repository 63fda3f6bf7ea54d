#version 460

out vec4 v_UV0;

void main() {
    uint id_value = uint(gl_VertexID);
    vec2 t = vec2(float(id_value & 1u), float(id_value >> 1u)) * 2.0;
    gl_Position = vec4(t.x * 2.0 - 1.0, -(1.0 - t.y * 2.0), -1.0, 1.0);
    v_UV0 = vec4(t, 0.0, 0.0);
}
#version 460

layout(location = 0) out vec2 o_SV_TARGET0;
in vec4 v_UV0;

void main() {
    if (any(lessThan(v_UV0.xy - 0.5, vec2(0.0)))) {
        discard;
    }
    o_SV_TARGET0 = vec2(0.0, 1.0);
}
