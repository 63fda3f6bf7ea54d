// `-pack-optimized` gives each element and each row a place of its own.
//@ targets spirv dxil
//@ flags -pack-optimized
//@ vs_6_0 vertex
//@ ps_6_0 pixel
//@ spirv has Component 2
//@ spirv lacks OpTypeMatrix
//@ spirv lacks Location 6
//@ draw 3
//@ Texture2D<float4> o0: size=1x1 -> ~0.001 2 3 13 24
struct Varyings {
    float4 position : SV_Position;
    float2x2 turn : TURN;
    float2 pair[2] : PAIR;
    float list[4] : LIST;
};

Varyings vertex(uint i : SV_VertexID) {
    Varyings it = {i == 1 ? 3 : -1, i == 2 ? 3 : -1, 0, 1, 1, 2, 3, 4, 11, 12, 13, 14, 21, 22, 23, 24};
    return it;
}

float4 pixel(Varyings it) : SV_Target {
    return float4(it.turn[0][1], it.turn[1][0], it.pair[1].x, it.list[3]);
}
