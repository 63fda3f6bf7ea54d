// Written by hlslc.
// language: Metal 2.1
// entry: kernel main0
// threads: 1 x 1 x 1
// buffer(0): Out, register(u0, space0)
// buffer(1): buffer sizes
// texture(0): Image, register(t0, space0)
// sampler(0): Linear, register(s0, space0)

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

[[max_total_threads_per_threadgroup(1)]]
kernel void main0(
    texture2d<float> Image [[texture(0)]],
    sampler Linear [[sampler(0)]],
    device float* Out [[buffer(0)]],
    constant uint* buffer_sizes [[buffer(1)]])
{
    uint Out_size = buffer_sizes[0];
    uint2 Image_extent = uint2(Image.get_width(), Image.get_height());
    float Image_texel = 1u < Image.get_num_mip_levels() && all(uint2(0u) < uint2(Image.get_width(1u), Image.get_height(1u))) ? Image.read(uint2(0u, 0u), 1u).x : 0.0;
    float4 Image_texel_1 = Image.gather(Linear, float2(0.5));
    float3 size = float3(uint3(Image_extent, Image.get_num_mip_levels()));
    array<float, 11> all_ = array<float, 11>{Image.sample(Linear, float2(0.5), level(0.0)).x, Image_texel, all(uint2(0u, 1u) < uint2(Image.get_width(), Image.get_height())) ? Image.read(uint2(0u, 1u)).x : 0.0, all(uint2(1u) < uint2(Image.get_width(), Image.get_height())) ? Image.read(uint2(1u, 1u)).x : 0.0, Image_texel_1.x, Image_texel_1.y, Image_texel_1.z, Image_texel_1.w, size.x, size.y, size.z};
    for (int i = 0; i < 11; i++) {
        float all_value = all_[i];
        uint i_1 = uint(i);
        if (i_1 < Out_size / 4u) {
            Out[i_1] = all_value;
        }
    }
}
