// Written by hlslc.
// language: Metal 2.1
// entry: kernel main0
// threads: 1 x 1 x 1
// buffer(0): Steps, register(t2, space0)
// buffer(1): Out, register(u0, space0)
// buffer(2): buffer sizes
// texture(0): Flat, register(t0, space0)
// texture(1): Layers, register(t1, space0)
// sampler(0): Near, register(s0, space0)

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

[[max_total_threads_per_threadgroup(1)]]
kernel void main0(
    texture2d<float> Flat [[texture(0)]],
    texture2d_array<float> Layers [[texture(1)]],
    sampler Near [[sampler(0)]],
    const device int2* Steps [[buffer(0)]],
    device float4* Out [[buffer(1)]],
    constant uint* buffer_sizes [[buffer(2)]])
{
    uint Steps_size = buffer_sizes[0];
    uint Out_size = buffer_sizes[1];
    int2 Steps_value = 0u < Steps_size / 8u ? Steps[0] : int2(0);
    float4 Flat_texel = Flat.gather(Near, float2(0.25), Steps_value);
    if (0u < Out_size / 16u) {
        Out[0] = Flat_texel;
    }
    int2 Steps_value_1 = 1u < Steps_size / 8u ? Steps[1] : int2(0);
    float4 Flat_texel_1 = float4(Flat.gather(Near, float2(0.25), Steps_value).x, Flat.gather(Near, float2(0.25), Steps_value_1).y, Flat.gather(Near, float2(0.25), 2u < Steps_size / 8u ? Steps[2] : int2(0)).z, Flat.gather(Near, float2(0.25), Steps_value_1).w);
    if (1u < Out_size / 16u) {
        Out[1] = Flat_texel_1;
    }
    uint3 t = uint3(int3(Steps_value_1, 1)) + uint3(1u, 1u, 0u);
    uint2 t_1 = uint2(Steps_value) + uint2(1u, 0xffffffffu);
    float4 Layers_texel = float4(all(t < uint3(Layers.get_width(), Layers.get_height(), Layers.get_array_size())) ? Layers.read(t.xy, t.z).x : 0.0, all(t_1 < uint2(Flat.get_width(), Flat.get_height())) ? Flat.read(t_1).x : 0.0, 0.0, 0.0);
    if (2u < Out_size / 16u) {
        Out[2] = Layers_texel;
    }
}
