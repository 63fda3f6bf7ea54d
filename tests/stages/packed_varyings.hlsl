// As a pipeline, what is not read goes, and the rest shares vectors by type and interpolation.
//@ vs_6_0 vertex
//@ ps_6_0 pixel
//@ draw 3
//@ Texture2D<float4> o0: size=2x1 -> ~0.001 0.25 2 13 23  0.75 2 13 23
//@ Texture2D<float4> o1: size=2x1 -> ~0.001 7 8 -9 0.25  7 8 -9 0.75
//@ Texture2D<float4> o2: size=2x1 -> ~0.001 (32 44 52 1)*2
//@ glsl wgsl snapshot
struct Varyings {
    float4 unread : COLOR0;
    float2 uv : TEXCOORD0;
    float4 position : SV_Position;
    nointerpolation uint id : ID;
    float3 normal : NORMAL;
    float4 tint : COLOR1;
    nointerpolation int2 cell : CELL;
    noperspective float across : ACROSS;
    float3 tangent : TANGENT;
    float2x2 turn : TURN;
    float2 pair[2] : PAIR;
    nointerpolation float first : FIRST;
};

Varyings vertex(uint i : SV_VertexID) {
    Varyings it;
    it.uv = float2(i == 1 ? 2 : 0, i == 2 ? 2 : 0);
    it.position = float4(it.uv * float2(2, -2) + float2(-1, 1), 0, 1);
    it.unread = sin(it.position);
    it.id = 7;
    it.normal = float3(1, 2, 3);
    it.tint = float4(10, 11, 12, 13);
    it.cell = int2(8, -9);
    it.across = it.uv.x;
    it.tangent = float3(21, 22, 23);
    it.turn = float2x2(31, 32, 33, 34);
    it.pair[0] = float2(41, 42);
    it.pair[1] = float2(43, 44);
    it.first = 52;
    return it;
}

void pixel(Varyings it, out float4 a : SV_Target0, out float4 b : SV_Target1, out float4 c : SV_Target2) {
    a = float4(it.uv.x, it.normal.y, it.tint.w, it.tangent.z);
    b = float4(it.id, it.cell, it.across);
    c = float4(it.turn[0][1], it.pair[1].y, it.first, it.position.y + 0.5);
}
