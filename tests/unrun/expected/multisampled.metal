// Written by hlslc.
// language: Metal 2.0
// entry: fragment main0
// texture(0): Samples, register(t0, space0)

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

struct main0_out {
    float4 target [[color(0)]];
};

fragment main0_out main0(
    texture2d_ms<float> Samples [[texture(0)]])
{
    main0_out out = {};
    out.target = 2u < Samples.get_num_samples() && all(uint2(3u, 4u) < uint2(Samples.get_width(), Samples.get_height())) ? Samples.read(uint2(3u, 4u), 2u) : float4(0.0);
    return out;
}
