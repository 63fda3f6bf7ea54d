// Written by hlslc.
// language: Metal 2.1
// entry: kernel main0
// threads: 1 x 1 x 1
// texture(0): Ramp, register(t0, space0)
// texture(1): Out, register(u0, space0)
// sampler(0): Smooth, register(s0, space0)
// sampler(1): Tiled, register(s1, space0)
// sampler(2): Framed, register(s2, space0)
// sampler(3): Nearer, register(s3, space0)

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

[[max_total_threads_per_threadgroup(1)]]
kernel void main0(
    depth2d<float> Ramp [[texture(0)]],
    sampler Smooth [[sampler(0)]],
    sampler Tiled [[sampler(1)]],
    sampler Framed [[sampler(2)]],
    sampler Nearer [[sampler(3)]],
    texture2d<float, access::write> Out [[texture(1)]])
{
    Out.write(float4(Ramp.sample(Smooth, float2(0.5), level(0.0)), Ramp.sample(Smooth, float2(1.25, 0.5), level(0.0)), Ramp.sample(Tiled, float2(1.25, 0.5), level(0.0)), Ramp.sample(Framed, float2(1.25, 0.5), level(0.0))), uint2(0u, 0u));
    Out.write(float4(Ramp.sample_compare(Nearer, float2(0.25, 0.5), 0.5, level(0.0)), Ramp.sample_compare(Nearer, float2(0.75, 0.5), 0.5, level(0.0)), 0.0, 0.0), uint2(1u, 0u));
}
