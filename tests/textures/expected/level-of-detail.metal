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
// language: Metal 2.2
// entry: fragment pixel
// buffer(0): Out, register(u1, space0)
// buffer(1): buffer sizes
// texture(0): Levels, register(t0, space0)
// sampler(0): Nearest, register(s0, space0)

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

static void put(float value, device float* Out, uint Out_size, thread bool& isFirst, thread uint& next) {
    if (isFirst) {
        uint next_value = next;
        if (next_value < Out_size / 4u) {
            Out[next_value] = value;
        }
    }
    next = next + 1u;
}

fragment pixel_out pixel(
    pixel_in in [[stage_in]],
    texture2d<float> Levels [[texture(0)]],
    sampler Nearest [[sampler(0)]],
    device float* Out [[buffer(0)]],
    constant uint* buffer_sizes [[buffer(1)]])
{
    bool isFirst = false;
    uint next = 0u;
    uint Out_size = buffer_sizes[0];
    pixel_out out = {};
    isFirst = all(in.uv.xy < 0.5);
    float t = Levels.calculate_clamped_lod(Nearest, in.uv.xy);
    put(t, Out, Out_size, isFirst, next);
    float2 t_1 = in.uv.xy * 8.0;
    float t_2 = Levels.calculate_clamped_lod(Nearest, t_1);
    put(t_2, Out, Out_size, isFirst, next);
    float t_3 = Levels.calculate_unclamped_lod(Nearest, t_1);
    put(t_3, Out, Out_size, isFirst, next);
    out.target = float4(1.0);
    return out;
}
