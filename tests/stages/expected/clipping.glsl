#version 460

out vec4 v_PLACE0;

void main() {
    uint id_value = uint(gl_VertexID);
    vec2 corner = vec2(float(id_value == 2u), float(id_value == 1u)) * 4.0 - 1.0;
    gl_Position = vec4(corner.x, -corner.y, -1.0, 1.0);
    v_PLACE0 = vec4(corner, 0.0, 0.0);
    gl_ClipDistance[0] = corner.x + 0.5;
    gl_ClipDistance[1] = 1.0;
    gl_ClipDistance[2] = 0.5 - corner.x;
}
#version 460

layout(location = 0) out vec2 o_SV_TARGET0;
in vec4 v_PLACE0;

void main() {
    float t = dFdx(v_PLACE0.x);
    float t_1 = dFdy(v_PLACE0.y);
    o_SV_TARGET0 = vec2(t, t_1);
}
