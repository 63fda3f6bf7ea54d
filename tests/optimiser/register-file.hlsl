// Branches that change one element of a long array merge only that element.
//@ spirv lacks OpTypeArray
//@ glsl snapshot
StructuredBuffer<uint> In : register(t0);    //@ 1 0 5
RWStructuredBuffer<uint> Out : register(u0); //@ -> 12 5 10

[numthreads(1, 1, 1)]
void main() {
    uint r[100];
    [unroll] for (int i = 0; i < 100; i++) r[i] = In[2];
    [branch] if (In[0]) r[7] += 7;
    [branch] if (In[1]) r[50] = 0;
    [branch] if (In[0]) r[99] += r[50];
    Out[0] = r[7], Out[1] = r[50], Out[2] = r[99];
}
