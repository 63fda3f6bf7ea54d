// A float becomes a signed integer for a minimum or maximum, and an unsigned one for the other atomics.
//@ flags -Wno-conversion
StructuredBuffer<float> In : register(t0);        //@ -2 3000000000
RWStructuredBuffer<uint> Unsigned : register(u0); //@ 1 -> 0xfffffffe
RWStructuredBuffer<int> Signed : register(u1);    //@ 0 -> 0xb2d05e00

[numthreads(1, 1, 1)]
void main() {
    InterlockedMax(Unsigned[0], In[0]);
    InterlockedAdd(Signed[0], In[1]);
}
