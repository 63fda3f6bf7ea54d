#version 460

layout(location = 0) in vec4 a_POSITION0;

void main() {
    gl_Position = a_POSITION0 * vec4(1.0, 0.0, 0.0, 1.0);
}
#version 460

layout(location = 0) out vec4 o_SV_TARGET0;

void main() {
    o_SV_TARGET0 = vec4(1.0, 0.0, 0.0, 1.0);
}
