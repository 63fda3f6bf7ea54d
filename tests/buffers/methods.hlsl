// Loads, stores and sizes of each kind of buffer.
//@ snapshot

ByteAddressBuffer Raw : register(t0);          //@ 10..18
StructuredBuffer<uint2> Pairs : register(t1);  //@ 1 2 3 4 5 6
RWByteAddressBuffer Words : register(u1);      //@ 0*10 -> 7  1 2  3 4 5  6 7 8 9
RWStructuredBuffer<uint> Stack : register(u2); //@ counter=2  20 21 22 -> counter=3  20 21 22
RWStructuredBuffer<uint4> Out : register(u0); //@ ->

static uint next = 0;
void put(uint4 value) { Out[next++] = value; }

[numthreads(1, 1, 1)]
void main() {
    uint at = Pairs[1].y;
    uint4 sizes;
    put(uint4(Raw.Load(at), Raw.Load3(at * 2)));       //@+ 11 12 13 14
    put(uint4(Raw.Load2(at * 3), Pairs.Load(at / 2))); //@+ 13 14 5 6
    put(Raw.Load4(at));                                //@+ 11 12 13 14
    Words.Store(0, at + 3);
    Words.Store2(at, Pairs[0]);
    Words.Store3(12, uint3(3, at, 5));
    Words.Store4(24, at + uint4(2, 3, 4, 5));
    Raw.GetDimensions(sizes.x);
    Pairs.GetDimensions(sizes.y, sizes.z);
    Words.GetDimensions(sizes.w);
    put(sizes);                                        //@+ 32 3 8 40
    put(Stack[Stack.IncrementCounter()]);              //@+ 22*4
}
