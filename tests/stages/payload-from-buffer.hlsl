// A payload may be passed straight from a buffer.
//@ as_6_5 amplify
//@ ms_6_5 mesh
//@ ps_6_0 pixel
//@ targets spirv dxil metal
//@ dispatch 1
//@ Texture2D<float4> o0: size=1x1 -> 5 6 7 8
struct Payload { float4 colour; };
StructuredBuffer<Payload> Payloads : register(t0); //@ f32 1 2 3 4  5 6 7 8

[numthreads(1, 1, 1)]
void amplify(uint group : SV_GroupID) { DispatchMesh(1, 1, 1, Payloads[group + 1]); }

struct Corner { float4 at : SV_Position; float4 colour : COLOUR; };

[outputtopology("triangle")] [numthreads(3, 1, 1)]
void mesh(uint id : SV_GroupIndex, in payload Payload given, out vertices Corner corners[3], out indices uint3 all[1]) {
    SetMeshOutputCounts(3, 1);
    corners[id].at = float4(id == 1 ? 7 : -2, id == 2 ? 7 : -2, 0, 1);
    corners[id].colour = given.colour;
    all[0] = uint3(0, 1, 2);
}

float4 pixel(Corner corner) : SV_Target { return round(corner.colour); }
