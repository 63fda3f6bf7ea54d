// An offset in brackets is ignored, a texture may name an `s` register, and the first of two semantics counts.
//@ targets dxil
//@ ps_6_0
//@ has T0             t2
//@ has T1             t5
//@ has FIRST
//@ lacks SECOND
Texture2D Offset : register(t2[1 + 2 * true]); // warning: H0513 offset is ignored
Texture2D Lettered : register(s5);

float4 main(uint2 at : FIRST : SECOND) : SV_Target { return Offset[at] + Lettered[at]; }
