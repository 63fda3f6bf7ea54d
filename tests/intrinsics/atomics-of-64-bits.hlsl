// Each operation gives what the one before it left.
//@ targets dxil
//@ cs_6_6

RWByteAddressBuffer Raw : register(u1); //@ u64 0 0x1400000014 -> 0 0x500000005
RWStructuredBuffer<uint64_t> Out : register(u0); //@ ->

static uint next = 0;
void put(uint64_t value) { Out[next++] = value; }

[numthreads(1, 1, 1)]
void main() {
    uint64_t old;
    Raw.InterlockedAdd64(8, 0x600000006ull, old); put(old);            //@+ 0x1400000014
    Raw.InterlockedAnd64(8, 0x1b0000001bull, old); put(old);           //@+ 0x1a0000001a
    Raw.InterlockedOr64(8, 0x2100000021ull, old); put(old);            //@+ 0x1a0000001a
    Raw.InterlockedXor64(8, 0xf0000000full, old); put(old);            //@+ 0x3b0000003b
    Raw.InterlockedMin64(8, 0x3200000032ull, old); put(old);           //@+ 0x3400000034
    Raw.InterlockedMin64(8, 0x4600000046ull, old); put(old);           //@+ 0x3200000032
    Raw.InterlockedMax64(8, 0x3c0000003cull, old); put(old);           //@+ 0x3200000032
    Raw.InterlockedMax64(8, 0x300000003ull, old); put(old);            //@+ 0x3c0000003c
    Raw.InterlockedExchange64(8, 0x800000008ull, old); put(old);       //@+ 0x3c0000003c
    Raw.InterlockedCompareExchange64(8, 0x900000009ull, 0x100000001ull, old); put(old); //@+ 0x800000008
    Raw.InterlockedCompareExchange64(8, 0x800000008ull, 0x200000002ull, old); put(old); //@+ 0x800000008
    Raw.InterlockedCompareStore64(8, 0x300000003ull, 0x400000004ull);
    Raw.InterlockedCompareStore64(8, 0x200000002ull, 0x500000005ull);
}
