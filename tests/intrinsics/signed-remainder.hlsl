// A remainder has the sign of its dividend. Vulkan leaves its own instructions undefined for negative operands.
//@ spirv lacks OpSRem
//@ spirv lacks OpSMod
//@ snapshot
StructuredBuffer<int> In : register(t0);     //@ -7 7 3 -3
RWStructuredBuffer<int4> Out : register(u0); //@ -> -1 1 -1 1

[numthreads(1, 1, 1)]
void main() { Out[0] = int4(In[0], In[1], In[0], In[1]) % int4(In[2], In[3], In[3], In[2]); }
