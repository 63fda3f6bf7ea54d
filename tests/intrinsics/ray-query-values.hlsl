// One ray meets the back of the second triangle, and another the box. No instance is moved.
//@ cs_6_5

RaytracingAccelerationStructure Scene : register(t0); //@ boxes=1  5 0 2  6 0 2  5 1 2    0 0 3  1 0 3  0 1 3
                                                      //@+ 2 0 4  3 1 5
RWStructuredBuffer<float> Out : register(u0); //@ -> ~0.001

static uint next = 0;
void put(float value) { Out[next++] = value; }
void put(float3 v) { put(v.x); put(v.y); put(v.z); }

[numthreads(1, 1, 1)]
void main() {
    float4 probe = {1, 2, 3, 4};
    RayDesc ray = {float3(0.25, 0.5, -1), 0.5, float3(0, 0, 2), 100};
    RayQuery<RAY_FLAG_NONE> query;
    query.TraceRayInline(Scene, RAY_FLAG_FORCE_NON_OPAQUE, 0xff, ray);
    put(query.Proceed());                                              //@+ 1
    put(float3(query.RayFlags(), query.RayTMin(), query.CandidateType())); //@+ 2 0.5 0
    put(query.WorldRayOrigin());                                       //@+ 0.25 0.5 -1
    put(query.WorldRayDirection());                                    //@+ 0 0 2
    put(query.CandidateTriangleRayT());                                //@+ 2
    put(query.CandidateGeometryIndex());                               //@+ 0
    put(query.CandidatePrimitiveIndex());                              //@+ 1
    put(query.CandidateInstanceIndex());                               //@+ 0
    put(query.CandidateInstanceID());                                  //@+ 100
    put(query.CandidateObjectRayOrigin());                             //@+ 0.25 0.5 -1
    put(query.CandidateObjectRayDirection());                          //@+ 0 0 2
    put(float3(query.CandidateTriangleBarycentrics(), query.CandidateTriangleFrontFace())); //@+ 0.25 0.5 0
    put(mul(query.CandidateObjectToWorld3x4(), probe));                //@+ 1 2 3
    put(mul(query.CandidateWorldToObject3x4(), probe));                //@+ 1 2 3
    put(mul(probe, query.CandidateObjectToWorld4x3()));                //@+ 1 2 3
    put(mul(probe, query.CandidateWorldToObject4x3()));                //@+ 1 2 3
    query.CommitNonOpaqueTriangleHit();
    put(query.Proceed());                                              //@+ 0
    put(query.CommittedStatus());                                      //@+ 1
    put(query.CommittedRayT());                                        //@+ 2
    put(query.CommittedGeometryIndex());                               //@+ 0
    put(query.CommittedPrimitiveIndex());                              //@+ 1
    put(query.CommittedInstanceIndex());                               //@+ 0
    put(query.CommittedInstanceID());                                  //@+ 100
    put(query.CommittedObjectRayOrigin());                             //@+ 0.25 0.5 -1
    put(query.CommittedObjectRayDirection());                          //@+ 0 0 2
    put(float3(query.CommittedTriangleBarycentrics(), query.CommittedTriangleFrontFace())); //@+ 0.25 0.5 0
    put(mul(query.CommittedObjectToWorld3x4(), probe));                //@+ 1 2 3
    put(mul(query.CommittedWorldToObject3x4(), probe));                //@+ 1 2 3
    put(mul(probe, query.CommittedObjectToWorld4x3()));                //@+ 1 2 3
    put(mul(probe, query.CommittedWorldToObject4x3()));                //@+ 1 2 3

    ray.Origin.x = 2.5;
    query.TraceRayInline(Scene, RAY_FLAG_NONE, 0xff, ray);
    put(query.Proceed());                                              //@+ 1
    put(query.CandidateProceduralPrimitiveNonOpaque());                //@+ 1
    put(query.CandidateInstanceIndex());                               //@+ 1
    query.CommitProceduralPrimitiveHit(2.75);
    query.Abort();
    put(query.Proceed());                                              //@+ 0
    put(query.CommittedRayT());                                        //@+ 2.75
    put(query.CommittedInstanceIndex());                               //@+ 1
}
