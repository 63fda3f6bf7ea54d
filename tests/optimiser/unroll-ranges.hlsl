// A loop unrolls when its count has a known bound, or is long.
//@ spirv snapshot
StructuredBuffer<uint> In : register(t0);    //@ 1 0 9
RWStructuredBuffer<uint> Out : register(u0); //@ -> 2 3 1 1500

uint count(uint trips) {
    uint sum = 0;
    [unroll] for (uint i = 0; i < trips; i++) sum += In[0];
    return sum;
}

[numthreads(1, 1, 1)]
void main() {
    uint trips = 1;
    [branch] if (In[0]) {
        [branch] if (In[1]) return;
        trips = 2;
    }
    Out[0] = count(trips), Out[1] = count(min(In[2], 3)), Out[2] = count(In[2] & 7), Out[3] = count(1500);
}
