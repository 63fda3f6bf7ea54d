#version 460
// texture(0) Image_Linear: register(t0); with register(s0)
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 1) in;

layout(binding = 0) uniform sampler2D Image_Linear;
layout(std430, binding = 0) buffer Out_block { float Out[]; };

void main() {
    uvec2 Image_extent = uvec2(textureSize(Image_Linear, 0));
    float Image_texel = 1u < uint(textureQueryLevels(Image_Linear)) && all(lessThan(uvec2(0u), uvec2(textureSize(Image_Linear, 1)))) ? texelFetch(Image_Linear, ivec2(0, 0), 1).x : 0.0;
    vec4 Image_texel_1 = textureGather(Image_Linear, vec2(0.5, 0.5));
    vec3 size = vec3(uvec3(Image_extent, uint(textureQueryLevels(Image_Linear))));
    float all_[11] = float[11](textureLod(Image_Linear, vec2(0.5, 0.5), 0.0).x, Image_texel, all(lessThan(uvec2(0u, 1u), uvec2(textureSize(Image_Linear, 0)))) ? texelFetch(Image_Linear, ivec2(0, 1), 0).x : 0.0, all(lessThan(uvec2(1u), uvec2(textureSize(Image_Linear, 0)))) ? texelFetch(Image_Linear, ivec2(1, 1), 0).x : 0.0, Image_texel_1.x, Image_texel_1.y, Image_texel_1.z, Image_texel_1.w, size.x, size.y, size.z);
    for (int i = 0; i < 11; i++) {
        float all_value = all_[i];
        uint i_1 = uint(i);
        if (i_1 < uint(Out.length())) {
            Out[i_1] = all_value;
        }
    }
}
