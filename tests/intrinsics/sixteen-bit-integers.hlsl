// Views of 16 bits, and bytes widened to them.
//@ cs_6_6
//@ flags -enable-16bit-types

StructuredBuffer<uint> In : register(t0); //@ 0x80ff7f01 49408
RWStructuredBuffer<int4> Out : register(u0); //@ ->

static uint next = 0;
void put(int4 value) { Out[next++] = value; }

[numthreads(1, 1, 1)]
void main() {
    float16_t number = asfloat16((uint16_t)In[1]);
    put(int4(number * 2, asint16(number), asuint16(-number), 0)); //@+ -5 -16128 16640 0
    put(unpack_s8s16((int8_t4_packed)In[0]));                     //@+ 1 127 -1 -128
    put(unpack_u8u16((uint8_t4_packed)In[0]));                    //@+ 1 127 255 128
}
