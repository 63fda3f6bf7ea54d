// A component of a swizzle, or of a vector with one component replaced, is found in a later round.
//@ dxbc snapshot
StructuredBuffer<uint4> In : register(t0);    //@ 1 2 3 4
RWStructuredBuffer<uint4> Out : register(u0); //@ -> 4 3 2 1  1 9 3 4  10 17 0 0

[numthreads(1, 1, 1)]
void main() {
    uint4 turned = In[0].wzyx, changed = In[0];
    changed.y = 9;
    Out[0] = turned, Out[1] = changed;
    uint2 sums = 0;
    for (uint i = 0; i < 4; i++) sums += uint2(turned[i], changed[i]);
    Out[2] = uint4(sums, 0, 0);
}
