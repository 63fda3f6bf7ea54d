// Each pair of words is a low half and a high half.
//@ dxil cannot-run dxil-spirv mistranslates UAddc

StructuredBuffer<uint4> In : register(t0); //@ 0xffffffff 1 5 0xffffffff   2 3 6 1
RWStructuredBuffer<uint4> Out : register(u0); //@ ->

static uint next = 0;
void put(uint4 value) { Out[next++] = value; }

[numthreads(1, 1, 1)]
void main() {
    put(AddUint64(In[0], In[1])); //@+ 1 5 11 0
}
