// A bound that is one of two constants can be unrolled to, and a test that always holds chooses a resource.
//@ wgsl snapshot
StructuredBuffer<uint> In : register(t0);    //@ 1 10 100
StructuredBuffer<uint> Other : register(t1); //@ 0
RWStructuredBuffer<uint> Out : register(u0); //@ -> 11 10

[numthreads(1, 1, 1)]
void main() {
    uint bound = In[0] % 2 ? 2 : 3, total = 0;
    [unroll] for (uint i = 0; i < bound; i++) total += In[i];
    Out[0] = total;
    StructuredBuffer<uint> chosen = Other;
    if (or(total > 5, total <= 5)) chosen = In;
    Out[1] = chosen[1];
}
