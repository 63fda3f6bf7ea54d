// The runners make no multisampled textures.
//@ targets spirv dxil
//@ ps_6_0
//@ spirv has OpImageQuerySamples
//@ dxil has texture2DMSGetSamplePosition(i32 75, ... i32 2)

Texture2DMS<float4> Samples : register(t0);

float2 main() : SV_Target { return Samples.GetSamplePosition(2); }
