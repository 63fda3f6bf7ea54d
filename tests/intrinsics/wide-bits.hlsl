// Vulkan scans only 32 bits at a time.
//@ glsl snapshot
StructuredBuffer<uint64_t> In : register(t0); //@ 0 6 0x500000000
RWStructuredBuffer<int> Out : register(u0);   //@ -> 0 -1 -1  2 1 2  2 32 34

[numthreads(3, 1, 1)]
void main(uint i : SV_GroupIndex)
{
    Out[3 * i] = countbits(In[i]);
    Out[3 * i + 1] = firstbitlow(In[i]);
    Out[3 * i + 2] = firstbithigh(In[i]);
}
