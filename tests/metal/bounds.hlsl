// Outside a resource, a read gives zero and a write is dropped.
//@ targets metal
//@ has buffer(6): buffer sizes
struct Pair { uint first; uint rest[2]; };
cbuffer Table : register(b0) { uint4 head; uint4 rows[1]; }; //@ u32 1 1 1 1  2 2 2 2  3 3 3 3
StructuredBuffer<int> At : register(t0);      //@ 1 2 -1 4
StructuredBuffer<Pair> Pairs : register(t1);  //@ u32 5 6 7  8 9 10
ByteAddressBuffer Bytes : register(t2);       //@ u32 11 12 13
Texture2D<uint> Picture : register(t3);       //@ size=2x1 21 22
RWByteAddressBuffer Words : register(u1);     //@ u32 0 0 -> 0 31
RWTexture2D<uint> Counts : register(u2);      //@ size=1x1 4 -> 4
RWStructuredBuffer<uint> Out : register(u0);  //@ -> 8 0 0 0  12 13 0 0  22 0 0 0  3 0 0  0 0 0

[numthreads(1, 1, 1)]
void main() {
    int one = At[0], two = At[1], minus = At[2], four = At[3];
    uint next = 0;
    Out[next++] = Pairs[one].first, Out[next++] = Pairs[two].first;
    Out[next++] = Pairs[minus].first, Out[next++] = Pairs[one].rest[two];
    uint3 cut = Bytes.Load3(four);
    Out[next++] = cut.x, Out[next++] = cut.y, Out[next++] = cut.z, Out[next++] = Bytes.Load2(minus * 4).y;
    Out[next++] = Picture[int2(one, 0)], Out[next++] = Picture[int2(two, 0)];
    Out[next++] = Picture.Load(int3(0, 0, one)), Out[next++] = Picture.Load(int3(one, 0, 0), int2(1, 0));
    // What is bound counts, and not what is declared.
    Out[next++] = rows[one].x, Out[next++] = rows[two].x, Out[next++] = rows[minus].x;

    uint old;
    InterlockedAdd(Out[four * 5], 1, old), Out[next++] = old;
    Words.InterlockedAdd(four * 2, 1, old), Out[next++] = old;
    InterlockedAdd(Counts[int2(one, 0)], 1, old), Out[next++] = old;
    Out[next] = 99;
    Words.Store2(four, uint2(31, 32));
}
