// Each operation gives what the one before it left.
//@ dxbc flags -DAVOID_SHARED_STORE

RWStructuredBuffer<uint> Cells : register(u1); //@ 0 20 -> 0 5
RWByteAddressBuffer Raw : register(u2);        //@ 0 20 -> 0 5
groupshared uint cell;
RWStructuredBuffer<uint> Out : register(u0); //@ ->

static uint next = 0;
void put(uint value) { Out[next++] = value; }

[numthreads(1, 1, 1)]
void main() {
    uint old;
    InterlockedAdd(Cells[1], 6, old); put(old);                //@+ 20
    InterlockedAnd(Cells[1], 27, old); put(old);               //@+ 26
    InterlockedOr(Cells[1], 33, old); put(old);                //@+ 26
    InterlockedXor(Cells[1], 15, old); put(old);               //@+ 59
    InterlockedMin(Cells[1], 50, old); put(old);               //@+ 52
    InterlockedMin(Cells[1], 70, old); put(old);               //@+ 50
    InterlockedMax(Cells[1], 60, old); put(old);               //@+ 50
    InterlockedMax(Cells[1], 3, old); put(old);                //@+ 60
    InterlockedExchange(Cells[1], 8, old); put(old);           //@+ 60
    InterlockedCompareExchange(Cells[1], 9, 1, old); put(old); //@+ 8
    InterlockedCompareExchange(Cells[1], 8, 2, old); put(old); //@+ 8
    InterlockedCompareStore(Cells[1], 3, 4);
    InterlockedCompareStore(Cells[1], 2, 5);

    cell = 20;
    InterlockedAdd(cell, 6, old); put(old);                    //@+ 20
    InterlockedAnd(cell, 27, old); put(old);                   //@+ 26
    InterlockedOr(cell, 33, old); put(old);                    //@+ 26
    InterlockedXor(cell, 15, old); put(old);                   //@+ 59
    InterlockedMin(cell, 50, old); put(old);                   //@+ 52
    InterlockedMin(cell, 70, old); put(old);                   //@+ 50
    InterlockedMax(cell, 60, old); put(old);                   //@+ 50
    InterlockedMax(cell, 3, old); put(old);                    //@+ 60
    InterlockedExchange(cell, 8, old); put(old);               //@+ 60
    InterlockedCompareExchange(cell, 9, 1, old); put(old);     //@+ 8
    InterlockedCompareExchange(cell, 8, 2, old); put(old);     //@+ 8
    // dxil-spirv crashes on DXBC's instruction for this, whoever wrote it.
#ifdef AVOID_SHARED_STORE
    cell = 5;
#else
    InterlockedCompareStore(cell, 3, 4);
    InterlockedCompareStore(cell, 2, 5);
#endif
    put(cell);                                                 //@+ 5

    Raw.InterlockedAdd(4, 6, old); put(old);                   //@+ 20
    Raw.InterlockedAnd(4, 27, old); put(old);                  //@+ 26
    Raw.InterlockedOr(4, 33, old); put(old);                   //@+ 26
    Raw.InterlockedXor(4, 15, old); put(old);                  //@+ 59
    Raw.InterlockedMin(4, 50, old); put(old);                  //@+ 52
    Raw.InterlockedMin(4, 70, old); put(old);                  //@+ 50
    Raw.InterlockedMax(4, 60, old); put(old);                  //@+ 50
    Raw.InterlockedMax(4, 3, old); put(old);                   //@+ 60
    Raw.InterlockedExchange(4, 8, old); put(old);              //@+ 60
    Raw.InterlockedCompareExchange(4, 9, 1, old); put(old);    //@+ 8
    Raw.InterlockedCompareExchange(4, 8, 2, old); put(old);    //@+ 8
    Raw.InterlockedCompareStore(4, 3, 4);
    Raw.InterlockedCompareStore(4, 2, 5);
}
