// A vertex's index may be narrow, and a narrow matrix of one row is an ordinary output.
//@ vs_6_0 vertex
//@ ps_6_0 pixel
//@ targets spirv dxil metal
//@ dxil cannot-run lavapipe crashes on a vertex index of 16 bits
//@ draw 3
//@ Texture2D<float4> o0: size=1x1 -> 3 5 0 1
struct Corner { float4 at : SV_Position; min16float1x2 pair : PAIR; };

Corner vertex(min16uint id : SV_VertexID, min16uint instance : SV_InstanceID) {
    Corner it = { float4(id == 1 ? 7 : -2, id == 2 ? 7 : -2, 0, 1), min16float1x2(instance + 3, 5) };
    return it;
}

float4 pixel(Corner it) : SV_Target { return float4(round(it.pair[0]), 0, 1); }
