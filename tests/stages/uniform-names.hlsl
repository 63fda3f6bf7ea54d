// In GLSL, the names of all stages' uniforms meet when the program is linked.
//@ vs_6_0 vertex
//@ ps_6_0 pixel
//@ draw 3
//@ Buffer<float2> v0: -1 -1  -1 3  3 -1
//@ Texture2D<float4> o0: size=1x1 -> 1 2 3 20
cbuffer Camera : register(b0) { float scale; };                  //@ f32 2
cbuffer Shading : register(b1) { float3 camera; };               //@ f32 1 2 3
cbuffer Extra : register(b2) { float scale_vs; };                //@ f32 10

struct Varyings { float4 position : SV_Position; nointerpolation float factor : FACTOR; };

Varyings vertex(float2 corner : POSITION) {
    Varyings result = {float4(corner, 0, 1), scale};
    return result;
}

float4 pixel(Varyings input) : SV_Target { return float4(camera, input.factor * scale_vs); }
