// The rays meet a triangle, a triangle that is not committed, a box, and nothing.
//@ cs_6_5
//@ spirv dxil metal snapshot

RaytracingAccelerationStructure Scene : register(t0); //@ boxes=1  0 0 2  1 0 2  0 1 2    1 0 3  2 0 3  1 1 3
                                                      //@+ 2 0 4  3 1 5
RWStructuredBuffer<float4> Out : register(u0); //@ -> ~0.001  1 2 100 1   0 0 0 0   2 4.5 101 1   0 0 0 0

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    RayDesc ray = {float3(lane + 0.25, 0.5, 0), 0, float3(0, 0, 1), 100};
    RayQuery<RAY_FLAG_NONE> query;
    query.TraceRayInline(Scene, RAY_FLAG_NONE, 0xff, ray);
    while (query.Proceed()) {
        if (query.CandidateType() == CANDIDATE_PROCEDURAL_PRIMITIVE)
            query.CommitProceduralPrimitiveHit(4.5);
        else if (query.CandidatePrimitiveIndex() == 0)
            query.CommitNonOpaqueTriangleHit();
    }
    Out[lane] = 0;
    if (query.CommittedStatus() != COMMITTED_NOTHING)
        Out[lane] = float4(query.CommittedStatus(), query.CommittedRayT(), query.CommittedInstanceID(),
                           query.CommittedObjectToWorld3x4()[2][2]);
}
