// A thread reads back what it wrote.
RWTexture2D<float> Picture : register(u1);    //@ size=1x1 1 -> 4
RWBuffer<uint> Typed : register(u2);          //@ 0 0 -> 7 8
RWTexture1D<float> Row : register(u3);        //@ size=2 0 0 -> 5 6
StructuredBuffer<uint> In : register(t0);     //@ 3 0
RWStructuredBuffer<float> Out : register(u0); //@ -> 4

void bump(uint at) { Typed[at + 1] = Typed[at] + 1; }

[numthreads(1, 1, 1)]
void main() {
    for (uint i = 0; i < In[0]; i++) Picture[uint2(0, 0)] += 1;
    Out[0] = Picture[uint2(0, In[1])];
    Typed[0] = 7;
    bump(In[1]);
    Row[0] = 5;
    Row[1] = Row[In[1]] + 1;
}
