//@ snapshot

RWStructuredBuffer<int> Signed : register(u0); //@ 0 5 counter=10 -> -3 9 counter=14
RWByteAddressBuffer Raw : register(u1);        //@ 1 0 -> 7 15
RWBuffer<uint> Typed : register(u2);           //@ 0 0 -> 3 4
groupshared uint arrived;

[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex)
{
    arrived = 0;
    GroupMemoryBarrierWithGroupSync();
    InterlockedMin(Signed[0], -int(i));
    InterlockedCompareStore(Signed[1], 5, 9);
    Signed.IncrementCounter();
    Raw.InterlockedAdd(0, i);
    Raw.InterlockedOr(4, 1u << i);
    InterlockedMax(Typed[0], i);
    InterlockedAdd(arrived, 1);
    GroupMemoryBarrierWithGroupSync();
    Typed[1] = arrived;
}
