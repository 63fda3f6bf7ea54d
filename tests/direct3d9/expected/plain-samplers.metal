// Written by hlslc.
// language: Metal 2.1
// entry: kernel main0
// threads: 1 x 1 x 1
// buffer(0): Out, register(u1, space0)
// buffer(1): buffer sizes
// texture(0): Pictured.image, register(t0, space0)
// sampler(0): Pictured.state, register(s0, space0)

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

[[max_total_threads_per_threadgroup(1)]]
kernel void main0(
    texture2d<float> Pictured_image [[texture(0)]],
    sampler Pictured_state [[sampler(0)]],
    device float* Out [[buffer(0)]],
    constant uint* buffer_sizes [[buffer(1)]])
{
    uint Out_size = buffer_sizes[0];
    float4 Pictured_image_texel = Pictured_image.sample(Pictured_state, float2(0.75, 0.5), level(0.0));
    if (0u < Out_size / 4u) {
        Out[0] = Pictured_image_texel.x;
    }
    if (1u < Out_size / 4u) {
        Out[1] = Pictured_image_texel.y;
    }
    if (2u < Out_size / 4u) {
        Out[2] = Pictured_image_texel.z;
    }
    if (3u < Out_size / 4u) {
        Out[3] = Pictured_image_texel.w;
    }
    float2 t = Pictured_image_texel.xy + Pictured_image_texel.zw;
    if (4u < Out_size / 4u) {
        Out[4] = t.x;
    }
    if (5u < Out_size / 4u) {
        Out[5] = t.y;
    }
}
