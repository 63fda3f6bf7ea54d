// Four bytes in a word.
//@ cs_6_6

StructuredBuffer<int4> In : register(t0); //@ -200 -5 100 300   0x80ff7f01 0x2fe03f0 10 0
RWStructuredBuffer<int4> Out : register(u0); //@ ->

static uint next = 0;
void put(int4 value) { Out[next++] = value; }

[numthreads(1, 1, 1)]
void main() {
    int4 wide = In[0];
    uint a = In[1].x, b = In[1].y;
    put(int4(pack_s8(wide), pack_u8(wide), 0, 0));             //@+ 0x2c64fb38 0x2c64fb38 0 0
    put(int4(pack_clamp_s8(wide), pack_clamp_u8(wide), 0, 0)); //@+ 0x7f64fb80 0xff640000 0 0
    put(unpack_s8s32((int8_t4_packed)a));                      //@+ 1 127 -1 -128
    put(unpack_u8u32((uint8_t4_packed)a));                     //@+ 1 127 255 128
    put(dot4add_i8packed(a, b, In[1].z));                      //@+ 121*4
    put(dot4add_u8packed(a, b, In[1].z));                      //@+ 65657*4
}
