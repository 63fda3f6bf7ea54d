// The runners make no multisampled textures.
//@ ps_6_0
//@ spirv has OpImageFetch ... Sample %int_2
//@ dxil has textureLoad.f32(i32 66, ... i32 2, i32 3, i32 4
//@ metal has .read(
//@ glsl has texelFetch(Samples, ivec2(3, 4), 2)
//@ wgsl has textureLoad(Samples,
//@ spirv dxbc metal glsl snapshot

Texture2DMS<float4> Samples : register(t0);

float4 main() : SV_Target { return Samples.Load(int2(3, 4), 2); }
