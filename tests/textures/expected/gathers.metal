// Written by hlslc.
// language: Metal 2.1
// entry: kernel main0
// threads: 1 x 1 x 1
// buffer(0): Out, register(u0, space0)
// buffer(1): buffer sizes
// texture(0): Colours, register(t0, space0)
// texture(1): Depths, register(t1, space0)
// sampler(0): Nearest, register(s0, space0)
// sampler(1): Nearer, register(s1, space0)

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

static void put(float4 value, device float4* Out, uint Out_size, thread uint& next) {
    uint next_1 = next;
    next = next_1 + 1u;
    if (next_1 < Out_size / 16u) {
        Out[next_1] = value;
    }
}

[[max_total_threads_per_threadgroup(1)]]
kernel void main0(
    texture2d<float> Colours [[texture(0)]],
    sampler Nearest [[sampler(0)]],
    depth2d<float> Depths [[texture(1)]],
    sampler Nearer [[sampler(1)]],
    device float4* Out [[buffer(0)]],
    constant uint* buffer_sizes [[buffer(1)]])
{
    uint next = 0u;
    uint Out_size = buffer_sizes[0];
    float4 Colours_texel = Colours.gather(Nearest, float2(0.5));
    put(Colours_texel, Out, Out_size, next);
    put(Colours.gather(Nearest, float2(0.5), int2(1, -1)), Out, Out_size, next);
    put(Colours_texel, Out, Out_size, next);
    put(Colours.gather(Nearest, float2(0.5), int2(0), component::y), Out, Out_size, next);
    put(Colours.gather(Nearest, float2(0.5), int2(0), component::z), Out, Out_size, next);
    put(Colours.gather(Nearest, float2(0.5), int2(0), component::w), Out, Out_size, next);
    put(Depths.gather_compare(Nearer, float2(0.5), 0.25), Out, Out_size, next);
    put(Depths.gather_compare(Nearer, float2(0.5), 0.5), Out, Out_size, next);
    put(Depths.gather_compare(Nearer, float2(0.5), 0.75, int2(1, 0)), Out, Out_size, next);
}
