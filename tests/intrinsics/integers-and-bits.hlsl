// Functions of integers and bools, and views of bits.

StructuredBuffer<uint4> Unsigned : register(t0); //@ 0 1 0xf0f100 0x80000004
StructuredBuffer<int4> Signed : register(t1);    //@ -1 -6 0 300   3 -7 -2 200
StructuredBuffer<float4> Floats : register(t2);  //@ 1 -0.5 0 65504   0 0.25 0.5 1
RWStructuredBuffer<int4> Out : register(u0); //@ ->

static uint next = 0;
void put(int4 value) { Out[next++] = value; }

[numthreads(1, 1, 1)]
void main() {
    uint4 u = Unsigned[0];
    int4 i = Signed[0], j = Signed[1];
    float4 f = Floats[0];
    put(countbits(u));                               //@+ 0 1 9 2
    put(firstbithigh(u));                            //@+ -1 0 23 31
    put(firstbithigh(i));                            //@+ -1 2 -1 8
    put(firstbitlow(u));                             //@+ -1 0 8 2
    put(reversebits(u));                             //@+ 0 0x80000000 0x8f0f00 0x20000001
    put(abs(i));                                     //@+ 1 6 0 300
    put(sign(i));                                    //@+ -1 -1 0 1
    put(sign(u));                                    //@+ 0 1 1 1
    put(min(i, j));                                  //@+ -1 -7 -2 200
    put(max(u, 2u));                                 //@+ 2 2 0xf0f100 0x80000004
    put(clamp(i, -2, 100));                          //@+ -1 -2 0 100
    put(mad(i, j, j));                               //@+ 0 35 -2 60200
    put(dot(i, j));                                  //@+ 60039*4
    put(int4(all(i), all(j), any(i), any(u.xx)));    //@+ 0 1 1 0
    put(and(i < 0, j < 0));                          //@+ 0 1 0 0
    put(or(i < 0, j < 0));                           //@+ 1 1 1 0
    put(select(j < 0, i, j));                        //@+ 3 -6 0 200
    put(asint(f));                                   //@+ 0x3f800000 0xbf000000 0 0x477fe000
    put(asuint(f) >> 31);                            //@+ 0 1 0 0
    put(asfloat(asuint(f) + 0x00800000 * (f != 0))); //@+ 2 -1 0 131008
    put(f32tof16(f));                                //@+ 0x3c00 0xb800 0x0 0x7bff
    put(f16tof32(f32tof16(f) | u << 16) * 2);        //@+ 2 -1 0 131008
    put(D3DCOLORtoUBYTE4(Floats[1]));                //@+ 127 63 0 255
    put(msad4(u.z + 9, uint2(u.w, u.z), j));         //@+ 489 355 360 561
}
