// Written by hlslc.
// language: Metal 2.3
// entry: fragment main0
// texture(0): Many

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

constant array<float2, 32> sample_positions = array<float2, 32>{float2(0.0), float2(0.0), float2(0.25), float2(-0.25), float2(-0.125, -0.375), float2(0.375, -0.125), float2(-0.375, 0.125), float2(0.125, 0.375), float2(0.0625, -0.1875), float2(-0.0625, 0.1875), float2(0.3125, 0.0625), float2(-0.1875, -0.3125), float2(-0.3125, 0.3125), float2(-0.4375, -0.0625), float2(0.1875, 0.4375), float2(0.4375, -0.4375), float2(0.0625), float2(-0.0625, -0.1875), float2(-0.1875, 0.125), float2(0.25, -0.0625), float2(-0.3125, -0.125), float2(0.125, 0.3125), float2(0.3125, 0.1875), float2(0.1875, -0.3125), float2(-0.125, 0.375), float2(0.0, -0.4375), float2(-0.25, -0.375), float2(-0.375, 0.25), float2(-0.5, 0.0), float2(0.4375, -0.25), float2(0.375, 0.4375), float2(-0.4375, -0.5)};

struct main0_in {
    interpolant<float4, interpolation::perspective> weights [[user(WEIGHT_0)]];
    interpolant<float4, interpolation::perspective> weights_1 [[user(WEIGHT_1)]];
    interpolant<float4, interpolation::perspective> turn [[user(TURN_0)]];
    interpolant<float4, interpolation::perspective> turn_1 [[user(TURN_1)]];
    uint4 which [[user(WHICH_0), flat]];
};

struct main0_out {
    float4 target [[color(0)]];
};

[[early_fragment_tests]]
fragment main0_out main0(
    main0_in in [[stage_in]],
    texture2d_ms<float> Many [[texture(0)]],
    uint sample_id [[sample_id]],
    float4 raster_position [[position]])
{
    main0_out out = {};
    float2 t = get_sample_position(sample_id) - 0.5;
    uint t_1 = in.which.x + 1u;
    array<float2, 2> t_2 = array<float2, 2>{in.weights.interpolate_at_sample(t_1).xy, in.weights_1.interpolate_at_sample(t_1).xy};
    float2 sum = in.weights_1.interpolate_at_centroid().xy + t_2[in.which.x];
    uint t_3 = Many.get_num_samples();
    uint t_4 = uint(int(in.which.x));
    float2 t_5 = sum + sample_positions[t_4 < t_3 ? min(t_3 + t_4, 31u) : 0u] + float2(raster_position.x + t.x, raster_position.y + t.y);
    float2x2 t_6 = float2x2(in.turn.interpolate_at_offset(float2(int2(1)) / 16.0 + 0.5).xy, in.turn_1.interpolate_at_offset(float2(int2(1)) / 16.0 + 0.5).xy);
    out.target = float4(t_5, t_6[1]);
    return out;
}
