// With strict IEEE rules `!(a < b)` stays a negation, and so is true for a NaN.
//@ fxc
//@ flags -O3 -Gis
//@ snapshot
StructuredBuffer<float> In : register(t0);  //@ 0x7fc00000 1
RWStructuredBuffer<int> Out : register(u0); //@ -> 1 1

[numthreads(1, 1, 1)]
void main() { Out[0] = !(In[0] < In[1]), Out[1] = !(In[0] >= In[1]); }
