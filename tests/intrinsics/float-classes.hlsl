// Telling numbers from infinities, NaNs and denormals.

StructuredBuffer<float4> In : register(t0); //@ 1.5 nan -inf 0   0x00000001 0x00800000 0x7f7fffff inf
RWStructuredBuffer<uint4> Out : register(u0); //@ ->

static uint next = 0;
void put(uint4 value) { Out[next++] = value; }

[numthreads(1, 1, 1)]
void main() {
    put(isnan(In[0]));    //@+ 0 1 0 0
    put(isinf(In[0]));    //@+ 0 0 1 0
    put(isfinite(In[0])); //@+ 1 0 0 1
    put(isfinite(In[1])); //@+ 1 1 1 0
    put(isnormal(In[0])); //@+ 1 0 0 0
    put(isnormal(In[1])); //@+ 0 1 1 0
}
