//@ spirv dxil metal glsl wgsl snapshot

RWStructuredBuffer<uint4> Out : register(u0); //@ -> 6 0 2 1  6 0 2 0  6 1 2 3  6 3 2 2

[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex)
{
    Out[i] = uint4(WaveActiveSum(i), WavePrefixSum(i), WaveActiveCountBits(i > 1), WaveReadLaneAt(i, i ^ 1));
}
