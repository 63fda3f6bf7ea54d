// A comparison folds when the bounds of its operand settle it, and stays when they are one short.
//@ metal flags -msl-no-bounds-checks
//@ metal snapshot
StructuredBuffer<uint> In : register(t0);    //@ 7 0xffffffff 0x7fffffff
RWStructuredBuffer<uint> Out : register(u0); //@ ->

[numthreads(1, 1, 1)]
void main() {
    uint seven = In[0], largest = In[1];
    int minus_one = In[1], highest = In[2];
    Out[0] = seven % 8 < 8;                   //@+ 1
    Out[1] = seven % 8 < 7;                   //@+ 0
    Out[2] = minus_one % 8 >= 0;              //@+ 0
    Out[3] = (seven & 7) + 2 <= 9;            //@+ 1
    Out[4] = (seven & 7) + 2 < 9;             //@+ 0
    Out[5] = (seven & 7) + 2 >= 2;            //@+ 1
    Out[6] = (seven & 7) + 2 > 2;             //@+ 1
    Out[7] = clamp(minus_one, 1, 4) > 0;      //@+ 1
    Out[8] = clamp(minus_one, 1, 4) > 1;      //@+ 0
    Out[9] = max(largest, 3) <= 0xffffffff;   //@+ 1
    Out[10] = max(largest, 3) < 0xffffffff;   //@+ 0
    Out[11] = max(highest, 3) <= 0x7fffffff;  //@+ 1
    Out[12] = max(highest, 3) < 0x7fffffff;   //@+ 0
    Out[13] = max(largest, 3) + 1 > 3;        //@+ 0
    Out[14] = uint(min(minus_one, 3)) <= 3;   //@+ 0
}
