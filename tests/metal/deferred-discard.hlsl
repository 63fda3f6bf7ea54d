// Before Metal 2.3 a discarded pixel stops at once, so the discard waits for the derivative.
//@ targets metal
//@ flags -msl-version 2.2
//@ vs_6_0 vertex
//@ ps_6_0 pixel
//@ draw 3
//@ Texture2D<float4> o0: size=2x2 -> (0 0 0 0  2 0 0 1)*2

float4 vertex(uint i : SV_VertexID) : SV_Position { return float4(i == 1 ? 7 : -2, i == 2 ? 7 : -2, 0, 1); }

float4 pixel(float4 at : SV_Position) : SV_Target {
    clip(at.x - 1);
    return float4(ddx_fine(at.x * at.x), 0, 0, 1);
}
