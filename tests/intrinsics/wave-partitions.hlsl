// Each line gives the values of eight lanes. The even lanes are one partition, and the odd lanes another.
//@ cs_6_5
//@ glsl snapshot

StructuredBuffer<uint> In : register(t0);    //@ 3 1 6 3 2 7 1 3
RWStructuredBuffer<uint> Out : register(u0); //@ ->

static uint next;
void put(uint value) { Out[next] = value; next += 8; }

[numthreads(8, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    uint value = In[next = lane];
    uint4 mask = uint4(0x55 << (lane & 1), 0, 0, 0);
    put(WaveMatch(value).x);                        //@+ 137 66 4 137 16 32 66 137
    put(WaveMultiPrefixSum(value, mask));           //@+ 0 0 3 1 9 4 11 11
    put(WaveMultiPrefixProduct(value, mask));       //@+ 1 1 3 1 18 3 36 21
    put(WaveMultiPrefixBitAnd(value, mask) & 15);   //@+ 15 15 3 1 2 1 2 1
    put(WaveMultiPrefixBitOr(value, mask));         //@+ 0 0 3 1 7 3 7 7
    put(WaveMultiPrefixBitXor(value, mask));        //@+ 0 0 3 1 5 2 7 5
    put(WaveMultiPrefixCountBits(value > 2, mask)); //@+ 0 0 1 0 2 1 2 2
}
