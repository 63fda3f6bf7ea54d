// The four texels go counter-clockwise from the bottom left.
//@ snapshot

Texture2D<float4> Colours : register(t0); //@ size=4x4  0..64
SamplerState Nearest : register(s0);      //@ filter=nearest
Texture2D<float> Depths : register(t1);       //@ size=2x2  0.125 0.375 0.625 0.875
SamplerComparisonState Nearer : register(s1); //@ compare=less
RWStructuredBuffer<float4> Out : register(u0); //@ ->

static uint next = 0;
void put(float4 value) { Out[next++] = value; }

[numthreads(1, 1, 1)]
void main() {
    put(Colours.Gather(Nearest, 0.5));                    //@+ 36 40 24 20
    put(Colours.Gather(Nearest, 0.5, int2(1, -1)));       //@+ 24 28 12 8
    put(Colours.GatherRed(Nearest, 0.5));                 //@+ 36 40 24 20
    put(Colours.GatherGreen(Nearest, 0.5));               //@+ 37 41 25 21
    put(Colours.GatherBlue(Nearest, 0.5));                //@+ 38 42 26 22
    put(Colours.GatherAlpha(Nearest, 0.5));               //@+ 39 43 27 23
    put(Depths.GatherCmp(Nearer, 0.5, 0.25));             //@+ 1 1 1 0
    put(Depths.GatherCmpRed(Nearer, 0.5, 0.5));           //@+ 1 1 0 0
    put(Depths.GatherCmp(Nearer, 0.5, 0.75, int2(1, 0))); //@+ 1 1 0 0
}
