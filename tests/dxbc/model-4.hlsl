// Model 4 has no instruction for any of these.
//@ targets dxbc
//@ cs_4_0
//@ lacks countbits
//@ lacks f32tof16
//@ lacks _indexable
//@ snapshot
StructuredBuffer<uint> In : register(t0); //@ 0x00f0f010 0 0xfffffff0 0x3c00 0xc500 0x0001 0x3fc00000 0x7f800000
RWStructuredBuffer<uint> Out : register(u0); //@ ->

[numthreads(1, 1, 1)]
void main() {
    Out[0] = countbits(In[0]);                     //@+ 9
    Out[1] = reversebits(In[0]);                   //@+ 0x080f0f00
    Out[2] = firstbitlow(In[0]);                   //@+ 4
    Out[3] = firstbithigh(In[0]);                  //@+ 23
    Out[4] = firstbithigh(In[1]);                  //@+ 0xffffffff
    Out[5] = firstbithigh(int(In[2]));             //@+ 3
    Out[6] = asuint(f16tof32(In[3]));              //@+ 0x3f800000
    Out[7] = asuint(f16tof32(In[4]));              //@+ 0xc0a00000
    Out[8] = asuint(f16tof32(In[5]));              //@+ 0x33800000
    Out[9] = f32tof16(asfloat(In[6]));             //@+ 0x3e00
    Out[10] = f32tof16(asfloat(In[7]));            //@+ 0x7c00
    Out[11] = asuint(rcp(asfloat(In[6]) + 0.5));   //@+ 0x3f000000
    Out[12] = (In[0] >> 12) & 0xff;                //@+ 0x0f
}
