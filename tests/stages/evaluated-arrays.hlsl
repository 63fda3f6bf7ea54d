//@ vs_6_0 vertex_main
//@ ps_6_0 pixel_main
//@ draw 3
//@ Texture2D<float4> o0: size=1x1 -> ~0.001  1 2 3 4

struct Varyings {
    float4 position : SV_Position;
    float2x2 turn : TURN;
};

Varyings vertex_main(uint id : SV_VertexID) {
    Varyings output = {id == 2 ? 3 : -1, id == 1 ? 3 : -1, 0, 1, 1, 2, 3, 4};
    return output;
}

float4 pixel_main(Varyings input) : SV_Target { return float4(EvaluateAttributeCentroid(input.turn)); }
