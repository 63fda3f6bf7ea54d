// dxil-spirv takes whatever is compared with the position of a bit for a constant.
//@ dxbc snapshot
StructuredBuffer<uint> In : register(t0);     //@ 40 3 5
RWStructuredBuffer<uint> Out : register(u0);  //@ -> 1 1 0

[numthreads(1, 1, 1)]
void main() {
    Out[0] = firstbitlow(In[0]) == In[1];
    Out[1] = firstbithigh(In[0]) == In[2];
    Out[2] = firstbitlow(In[0]) != In[1];
}
