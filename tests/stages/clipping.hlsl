// Clip distances in two semantics, and derivatives.
//@ vs_6_0 vertex_main
//@ ps_6_0 pixel_main
//@ draw 3
//@ Texture2D<float2> o0: size=4x1 -> ~0.001  0 0  0.5 -2  0.5 -2  0 0
//@ dxbc glsl snapshot

struct Varyings {
    float4 position : SV_Position;
    float2 place : PLACE;
    float left : SV_ClipDistance0;
    float2 right : SV_ClipDistance1;
};

Varyings vertex_main(uint id : SV_VertexID) {
    float2 corner = float2(id == 2, id == 1) * 4 - 1;
    Varyings result = {float4(corner, 0, 1), corner, 0.5 + corner.x, 1, 0.5 - corner.x};
    return result;
}

float2 pixel_main(Varyings input) : SV_Target {
    return float2(ddx(input.place.x), ddy(input.place.y));
}
