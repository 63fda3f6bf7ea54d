#version 300 es
precision highp float;
precision highp int;

void main() {
    uint i_value = uint(gl_VertexID);
    gl_Position = vec4(i_value == 1u ? 3.0 : -1.0, -(i_value == 2u ? 3.0 : -1.0), -1.0, 1.0);
}
#version 300 es
// texture(0) Image_Wrapped: register(t0); with register(s0)
precision highp float;
precision highp int;

layout(location = 0) out vec4 o_SV_TARGET0;

uniform highp sampler2D Image_Wrapped;

void main() {
    vec2 Image_extent = vec2(uvec2(textureSize(Image_Wrapped, 0)));
    vec2 t = floor((gl_FragCoord.xy + 0.4) * Image_extent - 0.5);
    vec2 t_1 = (t + vec2(1.5, 0.5)) / Image_extent;
    vec2 t_2 = (t + vec2(2.5, 0.5)) / Image_extent;
    vec2 t_3 = (t + vec2(2.5, -0.5)) / Image_extent;
    vec2 t_4 = (t + vec2(1.5, -0.5)) / Image_extent;
    o_SV_TARGET0 = vec4(textureLod(Image_Wrapped, t_1, 0.0).y, textureLod(Image_Wrapped, t_2, 0.0).y, textureLod(Image_Wrapped, t_3, 0.0).y, textureLod(Image_Wrapped, t_4, 0.0).y);
}
