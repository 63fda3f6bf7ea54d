// Up to shader model 5.0, the register of an unused resource is not given out.
//@ targets dxil
//@ cs_5_0

StructuredBuffer<uint> Unused : register(t0);
StructuredBuffer<uint> In;
//@ StructuredBuffer<uint> t1: 7
RWStructuredBuffer<uint> Out : register(u0); //@ -> 7

[numthreads(1, 1, 1)]
void main() { Out[0] = In[0]; }
