// Metal has no double, but one in a buffer can become a float: to the nearest, and on a tie to the even one.
//@ targets metal
//@ snapshot

StructuredBuffer<double> In : register(t0);   //@ 1.5 -0.1 0 1e300 -1e-300 16777217 16777219 nan
RWStructuredBuffer<float> Out : register(u0); //@ -> 1.5 -0.1 0 inf 0 16777216 16777220 nan

[numthreads(8, 1, 1)]
void main(uint i : SV_GroupIndex) { Out[i] = (float)In[i]; }
