// Each thread reads what a thread of another wave wrote before the barrier.
//@ snapshot

globallycoherent RWStructuredBuffer<uint> Cells : register(u1); //@ 0*64
RWStructuredBuffer<uint4> Out : register(u0);                   //@ -> 63 126 189 189
groupshared uint cells[64];

[numthreads(64, 1, 1)]
void main(uint i : SV_GroupIndex) {
    uint4 seen;
    cells[i] = i;
    GroupMemoryBarrier();
    GroupMemoryBarrierWithGroupSync();
    seen.x = cells[i ^ 63];
    Cells[i] = i * 2;
    DeviceMemoryBarrier();
    DeviceMemoryBarrierWithGroupSync();
    seen.y = Cells[i ^ 63];
    AllMemoryBarrierWithGroupSync();
    Cells[i] = cells[i] = i * 3;
    AllMemoryBarrier();
    AllMemoryBarrierWithGroupSync();
    seen.zw = uint2(cells[i ^ 63], Cells[i ^ 63]);
    if (i == 0)
        Out[0] = seen;
}
