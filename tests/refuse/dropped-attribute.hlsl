// An attribute that a target has no words for gets a warning, which does not fail a strict build.
//@ targets spirv metal
//@ cs_6_6
//@ flags -WX

RWStructuredBuffer<uint> Out : register(u0); //@ -> 1

[WaveSize(32)] // warning: H0513 wavesize
[numthreads(1, 1, 1)]
void main() { Out[0] = 1; }
