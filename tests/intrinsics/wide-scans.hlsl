//@ targets spirv dxil metal
//@ flags -enable-16bit-types
//@ cs_6_2
StructuredBuffer<int64_t> In : register(t0);      //@ -4294967297 6
RWStructuredBuffer<uint64_t> Out : register(u0);  //@ -> 32 0x6000000000000000 0x6000 2

[numthreads(1, 1, 1)]
void main() {
    Out[0] = firstbithigh(In[0]);
    Out[1] = reversebits(uint64_t(In[1]));
    Out[2] = reversebits(uint16_t(In[1]));
    Out[3] = firstbithigh(int16_t(-In[1]));
}
