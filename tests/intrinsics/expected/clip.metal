// Written by hlslc.
// language: Metal 2.0
// entry: vertex vertex_

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

struct vertex_out {
    float4 position [[position]];
    float4 uv [[user(UV_0)]];
};

vertex vertex_out vertex_(
    uint base_vertex [[base_vertex]],
    uint vertex_id [[vertex_id]])
{
    vertex_out out = {};
    uint t = vertex_id - base_vertex;
    float2 t_1 = float2(float(t & 1u), float(t >> 1u)) * 2.0;
    out.position = float4(t_1.x * 2.0 - 1.0, 1.0 - t_1.y * 2.0, 0.0, 1.0);
    out.uv = float4(t_1, 0.0, 0.0);
    return out;
}
// Written by hlslc.
// language: Metal 2.0
// entry: fragment pixel

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

struct pixel_in {
    float4 uv [[user(UV_0)]];
};

struct pixel_out {
    float4 target [[color(0)]];
};

fragment pixel_out pixel(
    pixel_in in [[stage_in]])
{
    pixel_out out = {};
    if (any(in.uv.xy - 0.5 < float2(0.0))) {
        discard_fragment();
    }
    out.target = float4(0.0, 1.0, 0.0, 0.0);
    return out;
}
