// Attributes, interpolation, instances, facing, discard and two targets.
//@ vs_6_0 vertex_main
//@ ps_6_0 pixel_main
//@ draw 3 2
//@ Buffer<float2> v0: -1 -1  -1 3  3 -1
//@ Buffer<uint> v1: 7 8 9
//@ Texture2D<float4> o0: size=2x2 -> ~0.001  -0.5 0.5 0.5 0.5   0.5 0.5 1.5 0.5   0 0 0 0   0.5 -0.5 1.5 1.5
//@ Texture2D<uint2> o1: size=2x2 -> 17 1  17 1  0 0  17 1
//@ snapshot

struct Varyings {
    float4 position : SV_Position;
    float2 place : PLACE;
    nointerpolation uint tag : TAG;
};

Varyings vertex_main(float2 corner : CORNER, uint tag : TAG, uint instance : SV_InstanceID) {
    Varyings result = {float4(corner, 0, 1), corner, tag + 10 * instance};
    return result;
}

void pixel_main(Varyings input, bool front : SV_IsFrontFace, out float4 color : SV_Target0, out uint2 more : SV_Target1) {
    if (all(input.place < 0))
        discard;
    color = float4(input.place, input.position.xy);
    more = uint2(input.tag, front);
}
