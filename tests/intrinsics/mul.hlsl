// Each order of `mul`, on matrices that are not square.
//@ snapshot
StructuredBuffer<float> In : register(t0);    //@ 1..7
RWStructuredBuffer<float> Out : register(u0); //@ -> 14 32  9 12 15  14 32 32 77

[numthreads(1, 1, 1)]
void main()
{
    float2x3 m = { In[0], In[1], In[2], In[3], In[4], In[5] };
    float2 column = mul(m, m[0]);
    float3 row = mul(m[0].xy, m);
    float2x2 square = mul(m, transpose(m));
    float all[9] = { column, row, square };
    for (int i = 0; i < 9; i++)
        Out[i] = all[i];
}
