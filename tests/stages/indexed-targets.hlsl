// A computed index chooses the render target.
//@ vs_6_0 vertex_main
//@ ps_6_0 pixel_main
//@ draw 3
//@ Texture2D<float4> o0: size=2x1 -> 7*4 1*4
//@ Texture2D<float4> o1: size=2x1 -> 2*4 7*4
//@ glsl snapshot

float4 vertex_main(uint id : SV_VertexID) : SV_Position { return float4(id == 2 ? 3 : -1, id == 1 ? 3 : -1, 0, 1); }

void pixel_main(float4 position : SV_Position, out float4 colours[2] : SV_Target0) {
    colours[0] = 1;
    colours[1] = 2;
    colours[uint(position.x)] = 7;
}
