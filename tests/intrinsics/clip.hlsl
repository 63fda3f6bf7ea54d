// A pixel goes if any component is negative.
//@ vs_6_0 vertex
//@ ps_6_0 pixel
//@ draw 3
//@ Texture2D<float2> o0: size=2x2 -> 0 0  0 0  0 0  0 1
//@ snapshot

float4 vertex(uint id : SV_VertexID, out float2 uv : UV) : SV_Position {
    uv = float2(id & 1, id >> 1) * 2;
    return float4(uv.x * 2 - 1, 1 - uv.y * 2, 0, 1);
}

float2 pixel(float4 at : SV_Position, float2 uv : UV) : SV_Target {
    clip(uv - 0.5);
    return float2(0, 1);
}
