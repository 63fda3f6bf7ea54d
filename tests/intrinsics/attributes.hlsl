// With one sample, the centroid and that sample are at the centre. An offset counts sixteenths of a pixel.
//@ vs_6_0 vertex
//@ ps_6_0 pixel
//@ draw 3
//@ Texture2D<float4> o0: size=2x2 -> 1*16
//@ glsl snapshot

RWStructuredBuffer<float2> Out : register(u1); //@ -> ~0.01

static uint next = 0;
static bool isFirst;
void put(float2 value) { if (isFirst) Out[next] = value; next++; }

float4 vertex(uint id : SV_VertexID, out float2 uv : UV) : SV_Position {
    uv = float2(id & 1, id >> 1) * 2;
    return float4(uv.x * 2 - 1, 1 - uv.y * 2, 0, 1);
}

// The values are those of the top left pixel, where uv is 0.25.
float4 pixel(float4 at : SV_Position, float2 uv : UV) : SV_Target {
    isFirst = all(uv < 0.5);
    put(EvaluateAttributeCentroid(uv));             //@+ 0.25 0.25
    put(EvaluateAttributeAtSample(uv, 0));          //@+ 0.25 0.25
    put(EvaluateAttributeSnapped(uv, int2(4, -2))); //@+ 0.375 0.1875
    return 1;
}
