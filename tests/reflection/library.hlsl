//@ targets dxil
//@ lib_6_3
//@ snapshot
struct Payload { float4 colour; };
cbuffer Sky : register(b1) { float4 Colour; float Unused; };
RWTexture2D<float4> Target : register(u3, space2);

[shader("miss")]
void miss(inout Payload payload) { payload.colour = Colour; }

export void clear(uint2 at) { Target[at] = 0; }
