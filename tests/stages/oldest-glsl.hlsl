// GLSL 1.10 has none of these functions.
//@ targets glsl
//@ flags -glsl-version 110
//@ vs_6_0 vertex_main
//@ ps_6_0 pixel_main
//@ draw 3
//@ Buffer<float2> v0: -1 -1  -1 3  3 -1
//@ Buffer<float4> v1: (2.5 3.5 -1.75 1)*3
//@ Texture2D<float4> o0: size=1x1 -> ~0.001  2 4 -2 -1
//@ Texture2D<float4> o1: size=1x1 -> ~0.001  1.1752 1.5431 0.7616 -1.75
//@ snapshot

struct Varyings { float4 position : SV_Position; float4 given : GIVEN; };
struct Targets { float4 whole : SV_Target0; float4 curves : SV_Target1; };

Varyings vertex_main(float2 corner : POSITION, float4 given : GIVEN) {
    Varyings output = {corner, 0, 1, given};
    return output;
}

Targets pixel_main(Varyings input) {
    float4 given = floor(input.given * 4 + 0.5) / 4;
    float2x2 turned = transpose(float2x2(given));
    Targets output = {round(given.xyz), trunc(given.z), sinh(given.w), cosh(given.w), tanh(given.w),
                      mul(turned, float2(0, given.w)).x};
    return output;
}
