// A computed index picks from a swizzle or a spread scalar, and not from the vector behind it.
cbuffer Given : register(b0) { uint4 given; }; //@ u32 1 2 3 4
RWStructuredBuffer<uint2> Out : register(u0);  //@ -> 4 3  2 3

[numthreads(2, 1, 1)] void main(uint i : SV_GroupIndex) { Out[i] = uint2(given.wy[i], ((uint2)given.z)[i]); }
