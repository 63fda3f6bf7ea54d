// A function with many calls is not optimised alone if it needs their constants or resources.
//@ metal flags -msl-no-bounds-checks
//@ metal snapshot
StructuredBuffer<uint> In : register(t0);    //@ 2 3
RWStructuredBuffer<uint> Out : register(u0); //@ -> 2 4 6 2 3 2 3 2 3 5 8 11

uint unrolled(uint trips) {
    uint sum = 0;
    [unroll] for (uint i = 0; i < trips; i++) sum += In[0];
    return sum;
}
uint through(uint trips) { return unrolled(trips); }

uint from_array(uint a, uint b, uint at) {
    uint all[6] = { a, b, 0, 0, 0, 0 };
    return all[at];
}

uint from_resource(StructuredBuffer<uint> list, uint at) { return list[at]; }

[noinline] uint kept(uint x) { return x * 3 + 2; }

[numthreads(1, 1, 1)]
void main() {
    uint two = In[0], three = In[1];
    Out[0] = through(1), Out[1] = through(2), Out[2] = through(3);
    Out[3] = from_array(two, three, 0), Out[4] = from_array(two, three, 1), Out[5] = from_array(three, two, 1);
    Out[6] = from_resource(In, 1), Out[7] = from_resource(In, 0), Out[8] = from_resource(In, 1);
    Out[9] = kept(1), Out[10] = kept(two), Out[11] = kept(three);
}
