// A product of two transposes that are not square.
StructuredBuffer<float> In : register(t0);    //@ 1..7
RWStructuredBuffer<float> Out : register(u0); //@ -> 7 15 23  10 22 34

[numthreads(1, 1, 1)]
void main()
{
    float2x2 a = { In[0], In[1], In[2], In[3] };
    float3x2 b = { a, In[4], In[5] };
    float all[6] = { mul(transpose(a), transpose(b)) };
    for (int i = 0; i < 6; i++)
        Out[i] = all[i];
}
