// The status belongs to the read of the whole element, which is then read member by member.
//@ targets dxil
//@ dxil has checkAccessFullyMapped.i32(i32 71,

struct Pair {
    float first;
    uint2 second;
};

StructuredBuffer<Pair> Pairs : register(t0);
RWStructuredBuffer<uint> Out : register(u0);

[numthreads(1, 1, 1)]
void main() {
    uint status;
    Pair pair = Pairs.Load(3, status);
    Out[0] = pair.first + pair.second.y;
    Out[1] = CheckAccessFullyMapped(status);
}
