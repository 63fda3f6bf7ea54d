float4 main(uint corner : SV_VertexID, out float2 uv : TEXCOORD0) : SV_Position {
    uv = float2(corner & 1, corner >> 1) * 2;
    return float4(uv * 2 - 1, 0, 1);
}
