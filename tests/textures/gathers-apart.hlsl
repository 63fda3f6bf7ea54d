// Each component is its own corner of the square that its offset moves.

Texture2D<float4> Colours : register(t0); //@ size=4x4  0..64
SamplerState Nearest : register(s0);      //@ filter=nearest
Texture2D<float> Depths : register(t1);       //@ size=2x2  0.125 0.375 0.625 0.875
SamplerComparisonState Nearer : register(s1); //@ compare=less
RWStructuredBuffer<float4> Out : register(u0); //@ ->

static uint next = 0;
void put(float4 value) { Out[next++] = value; }

// As from DXC, SPIR-V takes the top left corner of each square.
#ifdef __spirv__
#define OFFSETS int2(-1, 2), int2(2, 1), int2(1, -1), int2(-1, -1)
#else
#define OFFSETS int2(-1, 1), int2(1, 0), int2(0, -1), int2(-1, -1)
#endif

[numthreads(1, 1, 1)]
void main() {
    put(Colours.GatherRed(Nearest, 0.5, OFFSETS));        //@+ 48 44 8 0
    put(Colours.GatherGreen(Nearest, 0.5, OFFSETS));      //@+ 49 45 9 1
    put(Colours.GatherBlue(Nearest, 0.5, OFFSETS));       //@+ 50 46 10 2
    put(Colours.GatherAlpha(Nearest, 0.5, OFFSETS));      //@+ 51 47 11 3
    put(Depths.GatherCmpRed(Nearer, 0.5, 0.25, OFFSETS)); //@+ 1 1 1 0
}
