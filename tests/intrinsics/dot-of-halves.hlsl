// The sum is a float, and too large for a half.
//@ cs_6_4
//@ flags -enable-16bit-types

StructuredBuffer<float4> In : register(t0); //@ 1.5 -2 4 0.25   100000 0 0 0
RWStructuredBuffer<float> Out : register(u0); //@ ->

static uint next = 0;
void put(float value) { Out[next++] = value; }

[numthreads(1, 1, 1)]
void main() {
    put(dot2add((half2)In[0].xy, (half2)In[0].zw, In[1].x)); //@+ 100005.5
}
