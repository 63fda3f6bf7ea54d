// Helper lanes print nothing.
//@ flags -printf-register 7 0
//@ vs_6_0 vertex
//@ ps_6_0 pixel
//@ draw 3
//@ metal cannot-run the stand-in lets helper lanes write
//@ RWByteAddressBuffer u7: 0*64
//@ Texture2D<float4> o0: size=1x1 -> 1 0 0 1
float4 vertex(uint i : SV_VertexID) : SV_Position { return float4(i == 1 ? 3 : -1, i == 2 ? -3 : 1, 0, 1); }

float4 pixel(float4 at : SV_Position) : SV_Target {
    float slope = ddx(at.x);
    printf("at %v2g", at.xy);
    //@ prints at 0.5, 0.5
    return float4(slope, 0, 0, 1);
}
//@ dxbc snapshot
