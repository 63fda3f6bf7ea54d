#version 460

out vec4 v_TEXCOORD0;
layout(location = 0) in vec2 a_POSITION0;
layout(location = 1) in vec2 a_TEXCOORD0;

void main() {
    gl_Position = vec4(a_POSITION0.x, -a_POSITION0.y, -1.0, 1.0);
    v_TEXCOORD0 = vec4(a_TEXCOORD0, 0.0, 0.0);
}
#version 460
// uniform_block(0) Globals: $Globals
// texture(0) Pictured: register(s0)

layout(location = 0) out vec4 o_SV_TARGET0;
in vec4 v_TEXCOORD0;

layout(std140, binding = 0) uniform Globals {
    vec4 Tint;
    float Gain;
};

layout(binding = 0) uniform sampler2D Pictured;
float Gain_1;

void main() {
    Gain_1 = Gain;
    float t = gl_FrontFacing ? 1.0 : -1.0;
    vec4 Pictured_texel = texture(Pictured, v_TEXCOORD0.xy);
    if (Pictured_texel.w - 0.5 < 0.0) {
        discard;
    }
    Gain_1 = t * Gain_1;
    vec3 t_1 = Pictured_texel.xyz * Tint.xyz * Gain_1;
    o_SV_TARGET0 = vec4(t_1, gl_FragCoord.x);
}
