// Inputs with one semantic are one input, the last semantic counts, and an input may hold a resource.
//@ fxc
//@ vs_5_0 Place
//@ ps_5_0 Shade
//@ draw 3
//@ Texture2D<float4> t0: size=1x1 50 0 0 0
//@ Texture2D<float4> o0: size=1x1 -> 33 -1 1 50

struct Weight { float value : WEIGHT; };
struct Material { Texture2D paint; nointerpolation uint code : CODE; };

void Place(uint id : SV_VertexID, out float4 at : UNUSED : SV_Position, out float weight : WEIGHT, out uint code : CODE) {
    at = float4(id == 2 ? 3 : -1, id == 1 ? 3 : -1, 0, 1);
    weight = 3;
    code = 0xffffffff;
}

float4 Shade(float4 at : SV_Position, Weight weights[2], Material material, int code : CODE, bool any : CODE) : SV_Target {
    return float4(round(weights[0].value * 10 + weights[1].value), code, any, material.paint.Load(0).x);
}
