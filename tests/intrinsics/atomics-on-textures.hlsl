// Each operation gives what the one before it left.

RWTexture2D<uint> Image : register(u1); //@ size=2x1  0 20 -> 0 5
RWStructuredBuffer<uint> Out : register(u0); //@ ->

static uint next = 0;
void put(uint value) { Out[next++] = value; }

[numthreads(1, 1, 1)]
void main() {
    uint old;
    InterlockedAdd(Image[uint2(1, 0)], 6, old); put(old);              //@+ 20
    InterlockedAnd(Image[uint2(1, 0)], 27, old); put(old);             //@+ 26
    InterlockedOr(Image[uint2(1, 0)], 33, old); put(old);              //@+ 26
    InterlockedXor(Image[uint2(1, 0)], 15, old); put(old);             //@+ 59
    InterlockedMin(Image[uint2(1, 0)], 50, old); put(old);             //@+ 52
    InterlockedMin(Image[uint2(1, 0)], 70, old); put(old);             //@+ 50
    InterlockedMax(Image[uint2(1, 0)], 60, old); put(old);             //@+ 50
    InterlockedMax(Image[uint2(1, 0)], 3, old); put(old);              //@+ 60
    InterlockedExchange(Image[uint2(1, 0)], 8, old); put(old);         //@+ 60
    InterlockedCompareExchange(Image[uint2(1, 0)], 9, 1, old); put(old); //@+ 8
    InterlockedCompareExchange(Image[uint2(1, 0)], 8, 2, old); put(old); //@+ 8
    InterlockedCompareStore(Image[uint2(1, 0)], 3, 4);
    InterlockedCompareStore(Image[uint2(1, 0)], 2, 5);
}
