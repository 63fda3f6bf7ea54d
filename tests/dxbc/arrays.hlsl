// A table goes to the immediate constant buffer, and an array that is written to indexable temporaries.
//@ dxbc has dcl_immediateConstantBuffer
//@ dxbc has dcl_indexableTemp x0[6]
//@ dxbc wgsl snapshot
StructuredBuffer<uint> In : register(t0);     //@ 4 1 5
RWStructuredBuffer<float2> Out : register(u0); //@ -> 9 10  30 40  11 12

static const float2 TABLE[6] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};

[numthreads(1, 1, 1)]
void main() {
    float2 copy[6] = TABLE;
    copy[In[1]] *= 10;
    Out[0] = TABLE[In[0]];
    Out[1] = copy[In[0] - 3];
    Out[2] = copy[In[2]];
}
