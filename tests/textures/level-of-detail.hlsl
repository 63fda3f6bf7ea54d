// The coordinates step by two texels a pixel, and then by sixteen.
//@ metal cannot-run the stand-in samples only the first level
//@ vs_6_0 vertex
//@ ps_6_0 pixel
//@ draw 3
//@ Texture2D<float4> o0: size=2x2 -> 1*16
//@ metal glsl snapshot

Texture2D<float> Levels : register(t0); //@ size=4x4 mips=3  0..16  20..24  30
SamplerState Nearest : register(s0);    //@ filter=nearest
RWStructuredBuffer<float> Out : register(u1); //@ -> ~0.1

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
    put(Levels.CalculateLevelOfDetail(Nearest, uv));              //@+ 1
    put(Levels.CalculateLevelOfDetail(Nearest, uv * 8));          //@+ 2
    put(Levels.CalculateLevelOfDetailUnclamped(Nearest, uv * 8)); //@+ 4
    return 1;
}
