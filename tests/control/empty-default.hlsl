//@ spirv snapshot
StructuredBuffer<uint> In : register(t0);    //@ 0 1 2 3
RWStructuredBuffer<uint> Out : register(u0); //@ -> 5 11 5 33

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    uint value = 5;
    switch (In[lane]) {
        case 1: value = In[1] * 11; break;
        case 3: value = In[3] * 11; break;
    }
    Out[lane] = value;
}
