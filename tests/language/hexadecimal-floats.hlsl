// Hexadecimal floats, beside the integers that look like them.

#define SCALE(x) ((x) * 0x1p-2f)
StructuredBuffer<float> In : register(t1);    //@ 4
RWStructuredBuffer<float> Out : register(u0); //@ -> 1 16 0.375 0x3f7fffff 0x2f800000 -10.5 31 0.5

[numthreads(1, 1, 1)]
void main() {
    Out[0] = SCALE(In[0]);
    Out[1] = 0x1p4;
    Out[2] = 0X1.8P-2;
    Out[3] = 0x1.fffffep-1f;
    Out[4] = 0x1p-32f;
    Out[5] = -0xA.8p+0;
    Out[6] = 0x1e+1;
    Out[7] = 0x.8p0h;
}
