//@ spirv has Unroll
//@ metal snapshot
RWStructuredBuffer<uint> Out : register(u0); //@ -> 36
groupshared uint Sums[8];

[numthreads(8, 1, 1)]
void main(uint thread : SV_GroupIndex)
{
    Sums[thread] = thread + 1;
    [unroll] for (uint step = 4; step > 0; step >>= 1) {
        GroupMemoryBarrierWithGroupSync();
        if (thread < step)
            Sums[thread] += Sums[thread + step];
    }
    if (thread == 0)
        Out[0] = Sums[0];
}
