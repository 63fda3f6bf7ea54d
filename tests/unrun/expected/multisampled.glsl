#version 460
// texture(0) Samples: register(t0)

layout(location = 0) out vec4 o_SV_TARGET0;

layout(binding = 0) uniform sampler2DMS Samples;

void main() {
    o_SV_TARGET0 = 2u < uint(textureSamples(Samples)) && all(lessThan(uvec2(3u, 4u), uvec2(textureSize(Samples)))) ? texelFetch(Samples, ivec2(3, 4), 2) : vec4(0.0);
}
