// `numthreads` may name specialization constants.
//@ targets spirv
//@ spec 0 3
//@ spec 1 2
//@ snapshot

[[vk::constant_id(0)]] const uint Width = 1;
[[vk::constant_id(1)]] const int Height = 1;
RWStructuredBuffer<uint> Out : register(u0); //@ 9*7 -> 0 1 2 10 11 12 9

[numthreads(Width, Height, 1)]
void main(uint index : SV_GroupIndex, uint2 at : SV_GroupThreadID) { Out[index] = at.y * 10 + at.x; }
