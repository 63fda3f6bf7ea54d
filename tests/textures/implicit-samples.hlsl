// The coordinates step by one texel a pixel.
//@ vs_6_0 vertex
//@ ps_6_0 pixel
//@ draw 3
//@ Texture2D<float4> o0: size=2x2 -> 1*16

Texture2D<float> Plain : register(t0);        //@ size=2x2  1 2 3 4
SamplerState Nearest : register(s0);          //@ filter=nearest
Texture2D<float> Depths : register(t1);       //@ size=2x2  0.125 0.375 0.625 0.875
SamplerComparisonState Nearer : register(s1); //@ compare=less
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
    put(Plain.Sample(Nearest, uv.xy + float2(0.5, 0)));  //@+ 2
    put(Plain.SampleBias(Nearest, uv, -1, int2(0, 1)));  //@+ 3
    put(Depths.SampleCmp(Nearer, uv, 0.25));             //@+ 0
    put(Depths.SampleCmp(Nearer, uv, 0.25, int2(1, 0))); //@+ 1
    return 1;
}
