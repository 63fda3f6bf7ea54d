// A pixel that has discarded is a helper lane, also before shader model 6.6.
//@ targets dxil
//@ vs_6_0 vertex
//@ ps_6_0 pixel
//@ draw 3
//@ Texture2D<float4> o0: size=2x1 -> 0 0 0 0   0 1 0 5
//@ snapshot

float4 vertex(uint id : SV_VertexID) : SV_Position { return float4(id == 1 ? 7 : -2, id == 2 ? 7 : -2, 0, 1); }

float4 pixel(float4 at : SV_Position) : SV_Target {
    if (at.x < 1) discard;
    float isHelper = IsHelperLane();
    return float4(isHelper, QuadReadAcrossX(isHelper), 0, 5);
}
