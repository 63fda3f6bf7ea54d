// The box is the instance whose hit group is 1.
//@ targets spirv dxil
//@ cs_6_5

RaytracingAccelerationStructure Scene : register(t0); //@ boxes=1  5 0 2  6 0 2  5 1 2    0 0 3  1 0 3  0 1 3
                                                      //@+ 2 0 4  3 1 5
RWStructuredBuffer<uint> Out : register(u0); //@ ->

static uint next = 0;
void put(uint value) { Out[next++] = value; }

[numthreads(1, 1, 1)]
void main() {
    RayDesc ray = {float3(2.5, 0.5, 0), 0, float3(0, 0, 1), 100};
    RayQuery<RAY_FLAG_NONE> query;
    query.TraceRayInline(Scene, RAY_FLAG_NONE, 0xff, ray);
    put(query.Proceed());                                      //@+ 1
    put(query.CandidateInstanceContributionToHitGroupIndex()); //@+ 1
    query.CommitProceduralPrimitiveHit(4.5);
    put(query.Proceed());                                      //@+ 0
    put(query.CommittedInstanceContributionToHitGroupIndex()); //@+ 1
}
