// A stage may read fewer components than were written, and give fewer than its target has.
//@ vs_6_0 vertex
//@ ps_6_0 pixel
//@ draw 3
//@ Texture2D<float4> o0: size=1x1 -> ~0.001 1 2 5 _

void vertex(uint i : SV_VertexID, out float4 at : SV_Position, out float4 uv : TEXCOORD, out uint4 id : ID) {
    at = float4(i == 1 ? 7 : -2, i == 2 ? 7 : -2, 0, 1), uv = float4(1, 2, 3, 4), id = uint4(5, 6, 7, 8);
}

float3 pixel(float4 at : SV_Position, float2 uv : TEXCOORD, uint id : ID) : SV_Target { return float3(uv, id); }
