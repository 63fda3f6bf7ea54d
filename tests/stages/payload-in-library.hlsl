// Each thread stores only its own component of a library's payload, whose variable a compute shader uses too.
//@ lib_6_6
//@ targets spirv dxil
//@ spirv flags -fspv-target-env=vulkan1.3
//@ dxil lacks store <4 x i32>
struct Payload { uint4 lanes; };
groupshared Payload both;
RWStructuredBuffer<uint> Out : register(u0);

[shader("amplification")] [numthreads(4, 1, 1)]
void amplify(uint id : SV_GroupIndex) {
    both.lanes[id] = id + 1;
    DispatchMesh(1, 1, 1, both);
}

[shader("compute")] [numthreads(4, 1, 1)]
void reverse(uint id : SV_GroupIndex) {
    both.lanes[id] = id;
    GroupMemoryBarrierWithGroupSync();
    Out[id] = both.lanes[3 - id];
}

[shader("mesh")] [outputtopology("triangle")] [numthreads(4, 1, 1)]
void draw_nothing(uint id : SV_GroupIndex, in payload Payload given) { Out[id] = given.lanes[id]; }
