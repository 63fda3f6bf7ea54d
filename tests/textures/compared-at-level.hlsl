// Only level 1 is farther than the reference.
//@ cs_6_7

Texture2D<float> Depths : register(t0);       //@ size=2x2 mips=2  0.25*4  0.75
SamplerComparisonState Nearer : register(s0); //@ compare=less
RWStructuredBuffer<float> Out : register(u0); //@ ->

static uint next = 0;
void put(float value) { Out[next++] = value; }

[numthreads(1, 1, 1)]
void main() {
    put(Depths.SampleCmpLevel(Nearer, 0.25, 0.5, 0)); //@+ 0
    put(Depths.SampleCmpLevel(Nearer, 0.25, 0.5, 1)); //@+ 1
}
