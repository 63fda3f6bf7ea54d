#version 460

layout(lines_adjacency) in;
layout(points, max_vertices = 2) out;
layout(stream = 1) out v_VALUE0_stream1 { vec4 value; } out_value;

void main() {
    gl_Position = gl_in[1].gl_Position;
    EmitStreamVertex(0);
    out_value.value = vec4(gl_in[3].gl_Position.x, 0.0, 0.0, 0.0);
    EmitStreamVertex(1);
    EndStreamPrimitive(1);
}
