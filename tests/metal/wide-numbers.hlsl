// Metal has no arithmetic on doubles, but can hold them. Its one 64-bit atomic gives no old value.
//@ targets metal
//@ cs_6_6
struct Sample { float weight; double seconds; };
cbuffer Frame : register(b0) { float tint; double now; }; //@ f32 2 0 f64 1.5
StructuredBuffer<Sample> In : register(t0);               //@ f32 3 0 f64 2.5
RWStructuredBuffer<Sample> Copies : register(u0);         //@ f32 0 0 f64 0 -> f32 6 _ f64 2.5
RWStructuredBuffer<uint64_t> Nearest : register(u1);      //@ 0x100000005 9 -> 0x300000000 0x3ff80000

[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex) {
    InterlockedMax(Nearest[0], uint64_t(i) << 32);
    if (i > 0) return;
    Sample one = In[0];
    one.weight *= tint;
    Copies[0] = one;
    uint low, high;
    asuint(now, low, high);
    Nearest[1] = high;
}
