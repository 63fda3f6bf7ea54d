// A thread reads what a thread of another wave wrote before the barrier.
//@ cs_6_8
//@ dxil snapshot

globallycoherent RWStructuredBuffer<uint> Cells : register(u1); //@ 0*64
RWStructuredBuffer<uint2> Out : register(u0);                   //@ -> 63 126
groupshared uint cells[64];

[numthreads(64, 1, 1)]
void main(uint i : SV_GroupIndex) {
    cells[i] = i;
    Cells[i] = i * 2;
    Barrier(GROUP_SHARED_MEMORY | UAV_MEMORY, GROUP_SYNC | DEVICE_SCOPE);
    if (i == 0)
        Out[0] = uint2(cells[63], Cells[63]);
}
