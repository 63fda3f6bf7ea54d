// A constant divisor becomes a factor, which rounds twice: 9 * 0.1 is not the float nearest to 0.9.
//@ fxc
//@ flags -O3
StructuredBuffer<float> In : register(t0);    //@ 9
RWStructuredBuffer<uint> Out : register(u0);  //@ -> 0x3f666667

[numthreads(1, 1, 1)]
void main() { Out[0] = asuint(In[0] / 10); }
