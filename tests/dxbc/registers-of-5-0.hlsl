//@ targets dxbc
//@ ps_5_0
SamplerState state : register(s16); // error: H0508 past the last register
Texture2D image;

float4 main(float2 uv : UV) : SV_Target { return image.Sample(state, uv); }
