// Floats match by their bits: a NaN matches itself, and the two zeros differ.
//@ targets dxil metal wgsl
//@ cs_6_5
//@ metal snapshot
StructuredBuffer<float> In : register(t0);   //@ 0x7fc00000 0x80000000 0 0x7fc00000
RWStructuredBuffer<uint> Out : register(u0); //@ -> 9 2 4 9

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) { Out[lane] = WaveMatch(In[lane]).x; }
