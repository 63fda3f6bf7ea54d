// Each algebraic rule, beside the nearest case that it must leave alone.
//@ metal flags -msl-no-bounds-checks
//@ metal snapshot
StructuredBuffer<int> In : register(t0);   //@ 5 -3 0 1
RWStructuredBuffer<int> Out : register(u0); //@ ->

[numthreads(1, 1, 1)]
void main() {
    int five = In[0], minus_three = In[1];
    uint count = In[0];
    bool no = In[2], yes = In[3];
    float real = In[1];
    Out[0] = 0 - five;                             //@+ -5
    Out[1] = 0 - count;                            //@+ -5
    Out[2] = 0 - real;                             //@+ 3
    Out[3] = count < 0u;                           //@+ 0
    Out[4] = count >= 0u;                          //@+ 1
    Out[5] = minus_three < 0;                      //@+ 1
    Out[6] = dot(count.xx >= 0u, int2(1, 2));      //@+ 3
    Out[7] = int(yes) == 1;                        //@+ 1
    Out[8] = int(yes) == 0;                        //@+ 0
    Out[9] = int(no) != 1;                         //@+ 1
    Out[10] = int(no) != 0;                        //@+ 0
    Out[11] = int(yes) == 2;                       //@+ 0
    Out[12] = (int2(five, minus_three) * int2(1, 2)).y; //@+ -6
    Out[13] = (int2(five, minus_three) + int2(0, 0)).y; //@+ -3
    Out[14] = select(yes, yes, no);                //@+ 1
    Out[15] = select(no, yes, no);                 //@+ 0
    Out[16] = any(no.xxx);                         //@+ 0
    Out[17] = any(bool2(no, yes));                 //@+ 1
    Out[18] = all(bool2(yes, no));                 //@+ 0
    Out[19] = mad(five, 1, minus_three);           //@+ 2
    Out[20] = mad(real, 0, five);                  //@+ 5
    Out[21] = asint(asuint(real)) == 0xc0400000;   //@+ 1
    Out[22] = asfloat(uint(asint(real)));          //@+ -3
    Out[23] = int(float(yes));                     //@+ 1
    Out[24] = int(bool(five));                     //@+ 1
    Out[25] = float(int(real / 2)) * 2;            //@+ -2
    Out[26] = (yes ? 4 : 6) * 3;                   //@+ 12
    Out[27] = (yes ? 4 : 6) * five;                //@+ 20
    Out[28] = mul(int2(1, 2), int2(3, 4));         //@+ 11
    Out[29] = mul(int2(1, 2), int2x2(3, 4, 5, 6)).y; //@+ 16
    Out[30] = mul(int2x2(3, 4, 5, 6), int2(1, 2)).y; //@+ 17
}
