// A payload that is a member of a group-shared struct becomes a variable of its own.
//@ as_6_5 amplify
//@ ms_6_5 mesh
//@ ps_6_0 pixel
//@ targets dxil
//@ dispatch 1
//@ Texture2D<float4> o0: size=1x1 -> 1 2 3 7
struct Payload { float4 colour; };
struct Shared { uint seed; Payload payload; };
groupshared Shared both;

[numthreads(1, 1, 1)]
void amplify() {
    Shared first = { 7, float4(1, 2, 3, 0) };
    both = first;
    GroupMemoryBarrierWithGroupSync();
    Shared copy = both;
    both.payload.colour.w = copy.seed;
    DispatchMesh(1, 1, 1, both.payload);
}

struct Corner { float4 at : SV_Position; float4 colour : COLOUR; };

[outputtopology("triangle")] [numthreads(3, 1, 1)]
void mesh(uint id : SV_GroupIndex, in payload Payload given, out vertices Corner corners[3], out indices uint3 all[1]) {
    SetMeshOutputCounts(3, 1);
    corners[id].at = float4(id == 1 ? 7 : -2, id == 2 ? 7 : -2, 0, 1);
    corners[id].colour = given.colour;
    all[0] = uint3(0, 1, 2);
}

float4 pixel(Corner corner) : SV_Target { return round(corner.colour); }
