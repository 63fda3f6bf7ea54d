// Floats are exchanged and compared as their bits, which Vulkan cannot do.
//@ targets dxil metal glsl wgsl
//@ cs_6_6
//@ glsl snapshot

RWStructuredBuffer<float> Cells : register(u1); //@ 1.5 -> 4.5
RWByteAddressBuffer Raw : register(u2);         //@ f32 1.5 -> 4.5
RWStructuredBuffer<float> Out : register(u0); //@ ->

static uint next = 0;
void put(float value) { Out[next++] = value; }

[numthreads(1, 1, 1)]
void main() {
    float old;
    InterlockedExchange(Cells[0], 2.5, old); put(old);                 //@+ 1.5
    InterlockedCompareExchangeFloatBitwise(Cells[0], 2.5, 3.5, old); put(old); //@+ 2.5
    InterlockedCompareStoreFloatBitwise(Cells[0], 3.5, 4.5);
    InterlockedCompareStoreFloatBitwise(Cells[0], 3.5, 5.5);
    Raw.InterlockedExchangeFloat(0, 2.5, old); put(old);               //@+ 1.5
    Raw.InterlockedCompareExchangeFloatBitwise(0, 2.5, 3.5, old); put(old); //@+ 2.5
    Raw.InterlockedCompareStoreFloatBitwise(0, 3.5, 4.5);
    Raw.InterlockedCompareStoreFloatBitwise(0, 3.5, 5.5);
}
