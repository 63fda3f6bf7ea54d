// The ray meets the second triangle. No instance is moved.
//@ targets spirv dxil
//@ lib_6_5
//@ trace 1 1 1
//@ spirv flags -fvk-use-scalar-layout

RaytracingAccelerationStructure Scene : register(t0); //@ boxes=1  5 0 2  6 0 2  5 1 2    0 0 3  1 0 3  0 1 3
                                                      //@+ 2 0 4  3 1 5
RWStructuredBuffer<float3> Out : register(u0); //@ -> ~0.001

struct Payload {
    uint accepted;
};

[shader("raygeneration")]
void generate() {
    RayDesc ray = {float3(0.25, 0.5, -1), 0.5, float3(0, 0, 2), 100};
    Payload payload = {0};
    TraceRay(Scene, RAY_FLAG_FORCE_NON_OPAQUE, 0xff, 0, 0, 0, ray, payload);
}

[shader("anyhit")]
void accept(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) {
    payload.accepted = 1;
    if (RayTCurrent() > 0)
        AcceptHitAndEndSearch();
    payload.accepted = 2;
}

[shader("closesthit")]
void report(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) {
    float4 probe = {1, 2, 3, 4};
    Out[0] = DispatchRaysDimensions() * 2 + DispatchRaysIndex();       //@+ 2 2 2
    Out[1] = float3(payload.accepted, GeometryIndex(), PrimitiveIndex()); //@+ 1 0 1
    Out[2] = float3(InstanceIndex(), InstanceID(), HitKind());         //@+ 0 100 255
    Out[3] = float3(RayFlags(), RayTMin(), RayTCurrent());             //@+ 2 0.5 2
    Out[4] = WorldRayOrigin();                                         //@+ 0.25 0.5 -1
    Out[5] = WorldRayDirection();                                      //@+ 0 0 2
    Out[6] = ObjectRayOrigin();                                        //@+ 0.25 0.5 -1
    Out[7] = ObjectRayDirection();                                     //@+ 0 0 2
    Out[8] = mul(ObjectToWorld(), probe);                              //@+ 1 2 3
    Out[9] = mul(ObjectToWorld3x4(), probe);                           //@+ 1 2 3
    Out[10] = mul(probe, ObjectToWorld4x3());                          //@+ 1 2 3
    Out[11] = mul(WorldToObject(), probe);                             //@+ 1 2 3
    Out[12] = mul(WorldToObject3x4(), probe);                          //@+ 1 2 3
    Out[13] = mul(probe, WorldToObject4x3());                          //@+ 1 2 3
}

[shader("miss")]
void miss(inout Payload payload) {}
