// Integer literals have 32 bits, and those that are not decimal are unsigned.
//@ fxc
//@ snapshot
StructuredBuffer<int> In : register(t0);      //@ -32
RWStructuredBuffer<int4> Out : register(u0);  //@ -> 1 0 0 1   -500 -1 6 1   0 1 0 1   268435454 -2 -1 1

[numthreads(1, 1, 1)]
void main() {
    Out[0] = int4(4000000000 < 0, 4000000000u < 0, 0xF0000000 < 0, 0xF0000000L < 0);
    Out[1] = int4(4294966296 / 2, (float)4294967295, 3 << 33, (1 << 31) < 0);
    Out[2] = int4(In[0] < 0x8, In[0] < 8, In[0] < 010, -0x8 > 0);
    Out[3] = int4(In[0] / 0x10, In[0] / 16, In[0] >> 0x8, -2147483648 < 0);
}
