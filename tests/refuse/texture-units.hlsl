//@ targets glsl
//@ ps_6_0
// Any of the textures may meet any of the samplers.
Texture2D maps[8]; // error: H0620 more than 32 texture units
SamplerState filters[8];
uint map, filter;

float4 main(float2 at : AT) : SV_Target { return maps[map].Sample(filters[filter], at); }
