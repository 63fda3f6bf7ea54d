#version 460

out v_VALUE0 { vec4 value; } out_value;

void main() {
    out_value.value = vec4(float(uint(gl_VertexID)) + 10.0, 0.0, 0.0, 0.0);
}
#version 460

layout(triangles, invocations = 3) in;
layout(triangle_strip, max_vertices = 4) out;
in v_VALUE0 { vec4 value; } in_value[];
out v_VALUE0 { flat vec4 value; } out_value;

void emit(uint stream, vec2 place, float value) {
    gl_Position = vec4(place.x, -place.y, -1.0, 1.0);
    out_value.value = vec4(value, 0.0, 0.0, 0.0);
    EmitVertex();
}

void main() {
    uint instance_value = uint(gl_InvocationID);
    uint t = 0u;
    for (uint i = 0u; i < 4u; i++) {
        vec2 t_1 = vec2(float(instance_value + i / 2u) * 0.5 - 1.0, float(i % 2u) * 2.0 - 1.0);
        emit(t, t_1, in_value[instance_value].value.x);
        t = t;
    }
    EndPrimitive();
}
#version 460

layout(location = 0) out float o_SV_TARGET0;
in v_VALUE0 { flat vec4 value; } in_value;

void main() {
    o_SV_TARGET0 = in_value.value.x;
}
