// All six stages. The rays meet a triangle, a triangle that is ignored, a box, and nothing.
//@ targets spirv dxil
//@ lib_6_5
//@ trace 4
//@ snapshot

RaytracingAccelerationStructure Scene : register(t0); //@ boxes=1  0 0 2  1 0 2  0 1 2    1 0 3  2 0 3  1 1 3
                                                      //@+ 2 0 4  3 1 5
RWStructuredBuffer<float4> Out : register(u0); //@ -> ~0.001  2 0.25 0.5 100   -1 1.25 0 0   4.5 9 3 101   -1 3.25 0 0

struct Payload {
    float4 found;
};

struct Mark {
    float value;
};

[shader("raygeneration")]
void generate() {
    uint lane = DispatchRaysIndex().x;
    RayDesc ray = {float3(lane + 0.25, 0.5, 0), 0, float3(0, 0, 1), 100};
    Payload payload = (Payload)0;
    TraceRay(Scene, RAY_FLAG_NONE, 0xff, 0, 0, 0, ray, payload);
    Out[lane] = payload.found;
}

[shader("anyhit")]
void skip_second(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) {
    if (PrimitiveIndex() == 1)
        IgnoreHit();
}

[shader("closesthit")]
void hit_triangle(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) {
    payload.found = float4(RayTCurrent(), hit.barycentrics, InstanceID());
}

[shader("intersection")]
void intersect() {
    ReportHit(4.5, 3, (Mark)3);
}

[shader("closesthit")]
void hit_box(inout Payload payload, Mark mark) {
    Mark copy = mark;
    CallShader(0, copy);
    payload.found = float4(RayTCurrent(), copy.value, HitKind(), InstanceID());
}

[shader("callable")]
void square(inout Mark mark) {
    mark.value *= mark.value;
}

[shader("miss")]
void miss(inout Payload payload) {
    payload.found = float4(-1, WorldRayOrigin().x, 0, 0);
}
