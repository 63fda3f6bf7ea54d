// For WGSL, a condition that is read from writable memory is broadcast if it decides whether a barrier runs.
//@ wgsl snapshot
StructuredBuffer<uint> In : register(t0);      //@ 1
RWStructuredBuffer<uint> Flags : register(u1); //@ 1 0 2 -> 1 0 2
RWStructuredBuffer<uint> Out : register(u0);   //@ 0*8 -> 1 1 3 3 4 4 5 5
groupshared uint Shared;

[numthreads(2, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    if (lane == 0) Shared = 1;
    if (In[0]) GroupMemoryBarrierWithGroupSync();
    if (Shared) GroupMemoryBarrierWithGroupSync();
    if (Flags[0]) Out[lane] = 1;
    for (uint i = 0; i < 4; i++) {
        Out[2 + lane]++;
        if (i == Flags[2]) break;
        GroupMemoryBarrierWithGroupSync();
    }
    if (Flags[1]) return;
    Out[4 + lane] = 4;
    GroupMemoryBarrierWithGroupSync();
    if (Flags[lane] > 1) return;
    Out[6 + lane] = 5;
}
