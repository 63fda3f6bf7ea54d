// Each line gives the values of two quads.
//@ cs_6_7
//@ spirv snapshot

StructuredBuffer<uint> In : register(t0);    //@ 3 1 6 3 2 7 1 3
RWStructuredBuffer<uint> Out : register(u0); //@ ->

static uint next;
void put(uint value) { Out[next] = value; next += 8; }

[numthreads(8, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    uint value = In[next = lane];
    put(QuadReadAcrossX(value));        //@+ 1 3 3 6 7 2 3 1
    put(QuadReadAcrossY(value));        //@+ 6 3 3 1 1 3 2 7
    put(QuadReadAcrossDiagonal(value)); //@+ 3 6 1 3 3 1 7 2
    put(QuadReadLaneAt(value, 2));      //@+ 6 6 6 6 1 1 1 1
    put(QuadAny(value == 7));           //@+ 0*4 1*4
    put(QuadAll(value != 7));           //@+ 1*4 0*4
}
