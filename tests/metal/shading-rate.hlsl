//@ targets metal
//@ vs_6_4 vertex
//@ ps_6_4 pixel
//@ draw 3
//@ Texture2D<float4> o0: size=1x1 -> 0 0 0 1

void vertex(uint i : SV_VertexID, out float4 at : SV_Position,
            out uint rate : SV_ShadingRate) { // warning: H0513 shades every pixel
    at = float4(i == 1 ? 7 : -2, i == 2 ? 7 : -2, 0, 1), rate = 5;
}

float4 pixel(uint rate : SV_ShadingRate) : SV_Target { return float4(rate, 0, 0, 1); }
