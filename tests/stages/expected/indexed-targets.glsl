#version 460

void main() {
    uint id_value = uint(gl_VertexID);
    gl_Position = vec4(id_value == 2u ? 3.0 : -1.0, -(id_value == 1u ? 3.0 : -1.0), -1.0, 1.0);
}
#version 460

layout(location = 0) out vec4 o_SV_TARGET0;
layout(location = 1) out vec4 o_SV_TARGET1;

void main() {
    vec4 t[2];
    t[0] = vec4(1.0);
    t[1] = vec4(2.0);
    t[uint(gl_FragCoord.x)] = vec4(7.0);
    o_SV_TARGET0 = t[0];
    o_SV_TARGET1 = t[1];
}
