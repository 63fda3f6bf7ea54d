// Of the quad, one pixel is outside the triangle and one is discarded, so two take part.
//@ targets metal glsl wgsl
//@ vs_6_0 vertex
//@ ps_6_0 pixel
//@ draw 3
//@ Texture2D<float4> o0: size=2x2 -> 0 0 0 0   2 3 1 1   2 3 0 1   0 0 0 0
//@ glsl snapshot

RWStructuredBuffer<uint> Count : register(u1); //@ 0 -> 2

float4 vertex(uint id : SV_VertexID) : SV_Position { return float4(id == 1 ? 1.5 : -1, id == 2 ? -1.5 : 1, 0, 1); }

float4 pixel(float4 at : SV_Position) : SV_Target {
    uint place = uint(at.x) + 2 * uint(at.y);
    clip(place - 0.5);
    uint survivors = WaveActiveCountBits(true);
    if (WaveIsFirstLane())
        InterlockedAdd(Count[0], survivors);
    return float4(survivors, WaveActiveSum(place), WaveIsFirstLane(), WaveReadLaneFirst(place));
}
