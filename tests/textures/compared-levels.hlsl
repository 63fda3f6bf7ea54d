// Only level 1 is farther than the reference.
//@ metal cannot-run the stand-in samples only the first level
//@ vs_6_8 vertex
//@ ps_6_8 pixel
//@ draw 3
//@ Texture2D<float4> o0: size=2x2 -> 1*16

Texture2D<float> Depths : register(t0);       //@ size=2x2 mips=2  0.25*4  0.75
SamplerComparisonState Nearer : register(s0); //@ compare=less
RWStructuredBuffer<float> Out : register(u1); //@ -> ~0.01

static uint next = 0;
static bool isFirst;
void put(float value) { if (isFirst) Out[next] = value; next++; }

float4 vertex(uint id : SV_VertexID, out float2 uv : UV) : SV_Position {
    uv = float2(id & 1, id >> 1) * 2;
    return float4(uv.x * 2 - 1, 1 - uv.y * 2, 0, 1);
}

// The values are those of the top left pixel, where uv is 0.25.
float4 pixel(float4 at : SV_Position, float2 uv : UV) : SV_Target {
    isFirst = all(uv < 0.5);
    put(Depths.SampleCmpBias(Nearer, uv, 0.5, 0));                     //@+ 0
    put(Depths.SampleCmpBias(Nearer, uv, 0.5, 1));                     //@+ 1
    put(Depths.SampleCmpGrad(Nearer, uv, 0.5, float2(0.5, 0), float2(0, 0.5))); //@+ 0
    put(Depths.SampleCmpGrad(Nearer, uv, 0.5, float2(1, 0), float2(0, 1))); //@+ 1
    return 1;
}
