// Calls that leave the values alone.

StructuredBuffer<uint> In : register(t0); //@ 7
RWStructuredBuffer<uint> Out : register(u0); //@ ->

static uint next = 0;
void put(uint value) { Out[next++] = value; }

[numthreads(1, 1, 1)]
void main() {
    source_mark();
    assert(In[0] == 7);
    put(NonUniformResourceIndex(In[0])); //@+ 7
}
