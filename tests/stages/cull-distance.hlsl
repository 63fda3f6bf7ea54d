// A triangle is culled if all its corners are outside, and otherwise drawn whole.
//@ vs_6_0 vertex
//@ ps_6_0 pixel
//@ draw 6
//@ Texture2D<float4> o0: size=2x1 -> (1 0 0 1)*2
//@ dxbc snapshot

void vertex(uint i : SV_VertexID, out float4 at : SV_Position, nointerpolation out float shade : SHADE, out float side : SV_CullDistance) {
    at = float4(i % 3 == 1 ? 7 : -2, i % 3 == 2 ? 7 : -2, 0, 1);
    shade = i < 3 ? 1 : 2;
    side = i == 1 ? 1 : -100;
}

float4 pixel(float4 at : SV_Position, nointerpolation float shade : SHADE) : SV_Target { return float4(shade, 0, 0, 1); }
