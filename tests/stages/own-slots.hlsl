// Two stages read one texture through different samplers, and each has a buffer in another space at one number.
//@ vs_6_0 vertex
//@ ps_6_0 pixel
//@ draw 3
//@ Texture2D<float4> o0: size=1x1 -> 2 1 10 20
//@ glsl snapshot

Texture2D<float> Image : register(t0);    //@ size=2x1 1 2
SamplerState Clamped : register(s0);      //@ address=clamp
SamplerState Wrapped : register(s1);      //@ address=repeat
cbuffer Early : register(b0, space1) { float early; }; //@ f32 10
cbuffer Late : register(b0, space2) { float late; };   //@ f32 20

float4 vertex(uint i : SV_VertexID, nointerpolation out float2 found : FOUND) : SV_Position {
    found = float2(Image.SampleLevel(Clamped, float2(1.25, 0.5), 0), early);
    return float4(i == 1 ? 3 : -1, i == 2 ? 3 : -1, 0, 1);
}

float4 pixel(float4 at : SV_Position, nointerpolation float2 found : FOUND) : SV_Target {
    return float4(found.x, Image.SampleLevel(Wrapped, float2(1.25, 0.5), 0), found.y, late);
}
