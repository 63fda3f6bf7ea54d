#version 460

out vec4 v_COLOR0;
out vec4 v_TEXCOORD0;
flat out uvec4 v_ID0;
out vec4 v_NORMAL0;
out vec4 v_COLOR1;
flat out ivec4 v_CELL0;
noperspective out vec4 v_ACROSS0;
out vec4 v_TANGENT0;
out vec4 v_TURN0;
out vec4 v_TURN1;
out vec4 v_PAIR0;
out vec4 v_PAIR1;
flat out vec4 v_FIRST0;

void main() {
    uint i_value = uint(gl_VertexID);
    float t = i_value == 1u ? 2.0 : 0.0;
    float t_1 = i_value == 2u ? 2.0 : 0.0;
    vec2 t_2 = vec2(t, t_1) * vec2(2.0, -2.0) + vec2(-1.0, 1.0);
    v_COLOR0 = sin(vec4(t_2, 0.0, 1.0));
    v_TEXCOORD0 = vec4(t, t_1, 0.0, 0.0);
    gl_Position = vec4(t_2.x, -t_2.y, -1.0, 1.0);
    v_ID0 = uvec4(7u, 0u, 0u, 0u);
    v_NORMAL0 = vec4(1.0, 2.0, 3.0, 0.0);
    v_COLOR1 = vec4(10.0, 11.0, 12.0, 13.0);
    v_CELL0 = ivec4(8, -9, 0, 0);
    v_ACROSS0 = vec4(t, 0.0, 0.0, 0.0);
    v_TANGENT0 = vec4(21.0, 22.0, 23.0, 0.0);
    v_TURN0 = vec4(31.0, 32.0, 0.0, 0.0);
    v_TURN1 = vec4(33.0, 34.0, 0.0, 0.0);
    v_PAIR0 = vec4(41.0, 42.0, 0.0, 0.0);
    v_PAIR1 = vec4(43.0, 44.0, 0.0, 0.0);
    v_FIRST0 = vec4(52.0, 0.0, 0.0, 0.0);
}
#version 460

in vec4 v_TEXCOORD0;
flat in uvec4 v_ID0;
in vec4 v_NORMAL0;
in vec4 v_COLOR1;
flat in ivec4 v_CELL0;
noperspective in vec4 v_ACROSS0;
in vec4 v_TANGENT0;
in vec4 v_TURN0;
in vec4 v_TURN1;
in vec4 v_PAIR0;
in vec4 v_PAIR1;
flat in vec4 v_FIRST0;
layout(location = 0) out vec4 o_SV_TARGET0;
layout(location = 1) out vec4 o_SV_TARGET1;
layout(location = 2) out vec4 o_SV_TARGET2;

void main() {
    vec2 cell_value = vec2(v_CELL0.xy);
    o_SV_TARGET0 = vec4(v_TEXCOORD0.x, v_NORMAL0.y, v_COLOR1.w, v_TANGENT0.z);
    o_SV_TARGET1 = vec4(float(v_ID0.x), cell_value, v_ACROSS0.x);
    o_SV_TARGET2 = vec4(v_TURN0.y, v_PAIR1.y, v_FIRST0.x, gl_FragCoord.y + 0.5);
}
