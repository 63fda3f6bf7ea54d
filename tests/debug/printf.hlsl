// Every target prints the same text through the buffer.
//@ flags -printf-register 7 0
//@ RWByteAddressBuffer u7: 0*128
StructuredBuffer<float> In : register(t0); //@ 1.5 -2.25

void report(float3 v, int i) { printf("v = %.2v3f, i = %+d, 100%%", v, i); }

[numthreads(2, 1, 1)]
void main(uint i : SV_GroupIndex) {
    printf("thread %u reads %g\n", i, In[i]);
    //@ prints thread 0 reads 1.5
    //@ prints thread 1 reads -2.25
    if (i == 1) {
        report(float3(In[0], In[1], 0), -int(i));
        //@ prints v = 1.50, -2.25, 0.00, i = -1, 100%
        printf("%d %#06x %g", In[0] > 0, 255u * i, float2x2(1, 2, 3, In[0]));
        //@ prints 1 0x00ff 1, 2, 3, 1.5
        printf("no arguments");
        //@ prints no arguments
    }
    assert(In[i] < 10 && In[i] > 0);
    //@ prints line 21: this assertion is false: -2.25 > 0.0
    assert(all(uint2(i, 3) != uint2(0, 4)));
    //@ prints line 23: this assertion is false: (0, 3) != (0, 4)
}
