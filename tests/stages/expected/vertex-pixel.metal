// Written by hlslc.
// language: Metal 2.0
// entry: vertex vertex_main

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

struct vertex_main_in {
    float2 corner [[attribute(0)]];
    uint tag [[attribute(1)]];
};

struct vertex_main_out {
    float4 position [[position]];
    float4 place [[user(PLACE_0)]];
    uint4 tag [[user(TAG_0)]];
};

vertex vertex_main_out vertex_main(
    vertex_main_in in [[stage_in]],
    uint base_instance [[base_instance]],
    uint instance_id [[instance_id]])
{
    vertex_main_out out = {};
    out.position = float4(in.corner, 0.0, 1.0);
    out.place = float4(in.corner, 0.0, 0.0);
    out.tag = uint4(in.tag + (instance_id - base_instance) * 10u, 0u, 0u, 0u);
    return out;
}
// Written by hlslc.
// language: Metal 2.0
// entry: fragment pixel_main

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

struct pixel_main_in {
    float4 place [[user(PLACE_0)]];
    uint4 tag [[user(TAG_0), flat]];
};

struct pixel_main_out {
    float4 color [[color(0)]];
    uint4 more [[color(1)]];
};

fragment pixel_main_out pixel_main(
    pixel_main_in in [[stage_in]],
    float4 raster_position [[position]],
    bool front [[front_facing]])
{
    pixel_main_out out = {};
    if (all(in.place.xy < float2(0.0))) {
        discard_fragment();
    }
    out.color = float4(in.place.xy, raster_position.xy);
    out.more = uint4(in.tag.x, uint(front), 0u, 0u);
    return out;
}
