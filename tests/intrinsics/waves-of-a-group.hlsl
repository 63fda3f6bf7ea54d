// Eight lanes are one wave.
//@ targets spirv metal glsl wgsl
//@ cs_6_10
//@ glsl snapshot

StructuredBuffer<uint> In : register(t0);    //@ 3 1 6 3 2 7 1 3
RWStructuredBuffer<uint> Out : register(u0); //@ ->

static uint next;
void put(uint value) { Out[next] = value; next += 8; }

[numthreads(8, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    uint value = In[next = lane];
    put(GetGroupWaveCount());         //@+ 1*8
    put(GetGroupWaveIndex() + value); //@+ 3 1 6 3 2 7 1 3
}
