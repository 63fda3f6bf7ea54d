// GLSL ES 3.00 has no gather. The sampler still wraps, and a linear one gives whole texels.
//@ vs_6_0 vertex
//@ ps_6_0 pixel
//@ glsl flags -glsl-version 300es
//@ draw 3
//@ Texture2D<float4> o0: size=1x1 -> ~0.05 6 8 4 2
//@ glsl wgsl snapshot

Texture2D<float2> Image : register(t0); //@ size=2x2 1 2 3 4 5 6 7 8
SamplerState Wrapped : register(s0);    //@ filter=linear address=repeat

float4 vertex(uint i : SV_VertexID) : SV_Position { return float4(i == 1 ? 3 : -1, i == 2 ? 3 : -1, 0, 1); }

float4 pixel(float4 at : SV_Position) : SV_Target { return Image.GatherGreen(Wrapped, at.xy + 0.4, int2(1, -1)); }
