#version 460

out v_PLACE0 { vec4 value; } out_place;
out v_WEIGHT0 { vec4 value; } out_weight;

void main() {
    uint id_value = uint(gl_VertexID);
    vec2 t = vec2(float(id_value == 2u), float(id_value == 1u)) * 4.0 - 1.0;
    out_place.value = vec4(t, 0.0, 0.0);
    out_weight.value = vec4(float(id_value), 0.0, 0.0, 0.0);
}
#version 460

layout(vertices = 3) out;
out v_PLACE0 { vec4 value; } out_place[];
out v_WEIGHT0 { vec4 value; } out_weight[];
in v_PLACE0 { vec4 value; } in_place[];
in v_WEIGHT0 { vec4 value; } in_weight[];
patch out vec4 p_TOTAL0;

void main() {
    uint id_value = uint(gl_InvocationID);
    vec4 place_value = in_place[id_value].value;
    out_place[gl_InvocationID].value = vec4(place_value.xy, 0.0, 0.0);
    out_weight[gl_InvocationID].value = vec4(in_weight[id_value].value.x * 2.0, 0.0, 0.0, 0.0);
    barrier();
    if (gl_InvocationID == 0) {
        float t = out_weight[0].value.x + out_weight[1].value.x + out_weight[2].value.x;
        gl_TessLevelOuter[0] = 2.0;
        gl_TessLevelOuter[1] = 2.0;
        gl_TessLevelOuter[2] = 2.0;
        gl_TessLevelInner[0] = 3.0;
        p_TOTAL0 = vec4(t, 0.0, 0.0, 0.0);
    }
}
#version 460

layout(triangles, equal_spacing, ccw) in;
out v_COLOR0 { vec4 value; } out_color;
patch in vec4 p_TOTAL0;
in v_PLACE0 { vec4 value; } in_place[];

void main() {
    vec2 place = in_place[0].value.xy * gl_TessCoord.x + in_place[1].value.xy * gl_TessCoord.y + in_place[2].value.xy * gl_TessCoord.z;
    gl_Position = vec4(place.x, -place.y, -1.0, 1.0);
    out_color.value = vec4(place, p_TOTAL0.x, gl_TessLevelInner[0]);
}
#version 460

layout(location = 0) out vec4 o_SV_TARGET0;
in v_COLOR0 { vec4 value; } in_color;

void main() {
    o_SV_TARGET0 = in_color.value;
}
