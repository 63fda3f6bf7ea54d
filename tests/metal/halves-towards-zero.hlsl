// As in Direct3D, a float that no half equals goes towards zero, so only infinity gives infinity.
//@ targets metal glsl wgsl

StructuredBuffer<float4> In : register(t0);   //@ 70000 -70000 1.0009 -1.0009   inf 8.9e-8 5e-8 2047.9
RWStructuredBuffer<uint4> Out : register(u0); //@ -> 0x7bff 0xfbff 0x3c00 0xbc00   0x7c00 1 0 0x67ff

[numthreads(2, 1, 1)]
void main(uint i : SV_GroupIndex) { Out[i] = f32tof16(In[i]); }
