// Written by hlslc.
// language: Metal 2.3
// entry: kernel main0
// threads: 1 x 1 x 1
// buffer(0): Out, register(u0, space0)
// buffer(1): buffer sizes
// texture(0): Levels, register(t0, space0)
// sampler(0): Nearest, register(s0, space0)

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

[[max_total_threads_per_threadgroup(1)]]
kernel void main0(
    texture2d<float> Levels [[texture(0)]],
    sampler Nearest [[sampler(0)]],
    device float* Out [[buffer(0)]],
    constant uint* buffer_sizes [[buffer(1)]])
{
    uint Out_size = buffer_sizes[0];
    auto sparse = Levels.sparse_sample(Nearest, float2(0.5), level(2.0));
    float Levels_texel = sparse.value().x;
    if (0u < Out_size / 4u) {
        Out[0] = Levels_texel;
    }
    float t = float(bool(uint(sparse.resident())));
    if (1u < Out_size / 4u) {
        Out[1] = t;
    }
}
