// Before HLSL 202x, one `l` leaves a literal 32 bits wide, as DXC has it.
//@ quiet

StructuredBuffer<uint> In : register(t1);    //@ 0x10000
RWStructuredBuffer<uint> Out : register(u0); //@ -> 1 0x10001 4 8 1

[numthreads(1, 1, 1)]
void main() {
    Out[0] = (In[0] * 0x10001UL) >> 16;
    Out[1] = uint((In[0] * 0x10001ULL) >> 16);
    Out[2] = sizeof(1l);
    Out[3] = sizeof(1ll);
    Out[4] = -1 > 0x1l;
}
