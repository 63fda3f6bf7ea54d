// A mesh shader's payload is first read in one arm of a branch, and then in the other, and again after both.
//@ as_6_5 amplify
//@ ms_6_5 mesh
//@ ps_6_0 pixel
//@ targets spirv dxil metal
//@ dispatch 1
//@ Texture2D<float4> o0: size=1x1 -> 1 2 3 4
struct Payload { float4 first; float4 others; uint last; };
groupshared Payload sent;

[numthreads(1, 1, 1)]
void amplify() {
    sent.first = float4(1, 2, 3, 4);
    sent.others = float4(4, 3, 2, 1);
    sent.last = 2;
    DispatchMesh(1, 1, 1, sent);
}

struct Corner { float4 at : SV_Position; float4 colour : COLOUR; };

[outputtopology("triangle")] [numthreads(3, 1, 1)]
void mesh(uint id : SV_GroupIndex, in payload Payload given, out vertices Corner corners[3], out indices uint3 all[1]) {
    SetMeshOutputCounts(3, 1);
    corners[id].at = float4(id == 1 ? 7 : -2, id == 2 ? 7 : -2, 0, 1);
    [branch] if (id == 0) {
        corners[id].colour = given.first;
    } else {
        corners[id].colour = given.others.wzyx;
    }
    [branch] if (id == 1) all[0] = uint3(0, 1, given.last);
}

float4 pixel(Corner corner) : SV_Target { return round(corner.colour); }
