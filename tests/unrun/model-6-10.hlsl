// No driver here has clusters or a debugger. The opcodes count up from -2147483648, the first of the preview's.
//@ targets dxil
//@ lib_6_10
//@ has @dx.op.clusterID(i32 -2147483645)
//@ has dx.op.rayQuery_StateScalar.i32(i32 -2147483644
//@ has dx.op.rayQuery_StateScalar.i32(i32 -2147483643
//@ has dx.op.hitObject_StateScalar.i32(i32 -2147483642
//@ has <9 x float> @dx.op.triangleObjectPosition.f32(i32 -2147483641)
//@ has <9 x float> @dx.op.rayQuery_CandidateTriangleObjectPosition.f32(i32 -2147483640
//@ has <9 x float> @dx.op.rayQuery_CommittedTriangleObjectPosition.f32(i32 -2147483639
//@ has <9 x float> @dx.op.hitObject_TriangleObjectPosition.f32(i32 -2147483638
//@ has i1 @dx.op.isDebuggerPresent(i32 -2147483614)
//@ has i32 24, i32 40000
RaytracingAccelerationStructure Scene : register(t0);
RWStructuredBuffer<BuiltInTrianglePositions> Corners : register(u0);
RWStructuredBuffer<uint> Clusters : register(u1);

struct [raypayload] Payload { uint cluster : read(caller) : write(closesthit); };

[shader("closesthit")]
void hit(inout Payload payload, BuiltInTriangleIntersectionAttributes attributes) {
    payload.cluster = ClusterID();
    Corners[0].p1 = TriangleObjectPositions().p2;
}

[shader("raygeneration")]
void generate() {
    RayDesc ray = {0, 0, 0, 0, 0, 0, 1, 9};
    RayQuery<RAY_FLAG_NONE> query;
    query.TraceRayInline(Scene, 0, 255, ray);
    while (query.Proceed()) {
        Clusters[0] = query.CandidateClusterID();
        Corners[0] = query.CandidateTriangleObjectPositions();
    }
    Clusters[1] = query.CommittedClusterID();
    Corners[1] = query.CommittedTriangleObjectPositions();
    dx::HitObject found = dx::HitObject::FromRayQuery(query);
    if (found.GetClusterID() != CLUSTER_ID_INVALID) Corners[2] = found.TriangleObjectPositions();
}

groupshared uint Large[10000];

[shader("compute")] [numthreads(4, 1, 1)] [GroupSharedLimit(40000)]
void share(uint index : SV_GroupIndex) {
    Large[Clusters[index]] = dx::IsDebuggerPresent();
    GroupMemoryBarrierWithGroupSync();
    Clusters[index] = Large[index];
}
