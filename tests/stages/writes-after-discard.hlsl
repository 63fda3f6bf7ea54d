// A discarded pixel writes nothing more, but still helps with derivatives.
//@ vs_6_0 vertex
//@ ps_6_0 pixel
//@ draw 3
//@ Texture2D<float4> o0: size=2x2 -> (0 0 0 0  2 0 0 1)*2
//@ metal has language: Metal 2.3
//@ snapshot
RWStructuredBuffer<uint> Marks : register(u1); //@ 0 0 0 0 -> 1 3 1 3
RWStructuredBuffer<uint> Count : register(u2); //@ 0 -> 2

float4 vertex(uint i : SV_VertexID) : SV_Position { return float4(i == 1 ? 7 : -2, i == 2 ? 7 : -2, 0, 1); }

void mark(uint at, uint bits) { Marks[at] |= bits; }

float4 pixel(float4 at : SV_Position) : SV_Target {
    uint index = uint(at.y) * 2 + uint(at.x);
    mark(index, 1);
    clip(at.x - 1);
    mark(index, 2);
    InterlockedAdd(Count[0], 1);
    return float4(ddx_fine(at.x * at.x), 0, 0, 1);
}
