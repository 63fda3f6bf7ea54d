#version 460
// texture(16) Image_Clamped_vs: register(t0); with register(s0)
// uniform_block(12) Early_vs: register(b0, space1)

flat out vec4 v_FOUND0;

layout(binding = 16) uniform sampler2D Image_Clamped_vs;
layout(std140, binding = 12) uniform Early_vs {
    float early_vs;
};

void main() {
    uint i_value = uint(gl_VertexID);
    float Image_texel = textureLod(Image_Clamped_vs, vec2(1.25, 0.5), 0.0).x;
    gl_Position = vec4(i_value == 1u ? 3.0 : -1.0, -(i_value == 2u ? 3.0 : -1.0), -1.0, 1.0);
    v_FOUND0 = vec4(Image_texel, early_vs, 0.0, 0.0);
}
#version 460
// texture(0) Image_Wrapped: register(t0); with register(s1)
// uniform_block(0) Late: register(b0, space2)

layout(location = 0) out vec4 o_SV_TARGET0;
flat in vec4 v_FOUND0;

layout(binding = 0) uniform sampler2D Image_Wrapped;
layout(std140, binding = 0) uniform Late {
    float late;
};

void main() {
    o_SV_TARGET0 = vec4(v_FOUND0.x, textureLod(Image_Wrapped, vec2(1.25, 0.5), 0.0).x, v_FOUND0.y, late);
}
