// Computed indices into an input's elements and components.
//@ vs_6_0 vertex_main
//@ ps_6_0 pixel_main
//@ draw 3
//@ Texture2D<float4> o0: size=2x1 -> ~0.001  1 3 5 1  4 4 8 1
//@ dxil dxbc snapshot

struct Varyings {
    float4 position : SV_Position;
    float2 pairs[2] : PAIRS;
    row_major float2x2 turn : TURN;
};

Varyings vertex_main(uint id : SV_VertexID) {
    Varyings output = {id == 2 ? 3 : -1, id == 1 ? 3 : -1, 0, 1, 1, 2, 3, 4, 5, 6, 7, 8};
    return output;
}

float4 pixel_main(Varyings input) : SV_Target {
    uint at = input.position.x;
    return float4(input.pairs[at][at], input.pairs[1][at], input.turn[at][at], 1);
}
