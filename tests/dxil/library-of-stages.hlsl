// The validator compares each stage's record in the runtime data with its own.
//@ targets dxil
//@ lib_6_8
//@ has @dx.op.storePatchConstant
//@ has @dx.op.barrierByMemoryHandle
//@ has DerivCoarseX

struct Vertex { float4 position : SV_Position; min16uint2 pair : PAIR; };
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
struct Payload { uint count; };
RWByteAddressBuffer Raw : register(u0);
groupshared Payload payload;

[shader("vertex")] Vertex vertex(Vertex given) { return given; }

Factors factors() { return (Factors)2; }

[shader("hull")] [domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
[outputcontrolpoints(3)] [patchconstantfunc("factors")]
Vertex hull(InputPatch<Vertex, 3> points, uint at : SV_OutputControlPointID) { return points[at]; }

[shader("domain")] [domain("tri")]
Vertex domain(Factors given, OutputPatch<Vertex, 3> points) { return points[given.inside]; }

[shader("geometry")] [maxvertexcount(1)]
void geometry(line Vertex ends[2], inout PointStream<Vertex> points) { points.Append(ends[1]); }

[shader("pixel")] float4 pixel(Vertex given) : SV_Target { return ddx(given.position); }

[shader("amplification")] [numthreads(1, 1, 1)]
void amplify() {
    payload.count = Raw.Load(0);
    DispatchMesh(1, 1, 1, payload);
}

[shader("mesh")] [numthreads(1, 1, 1)] [outputtopology("line")]
void mesh(in payload Payload given, out vertices Vertex ends[2], out indices uint2 lines[1]) {
    SetMeshOutputCounts(2, given.count);
    ends[0] = (Vertex)1;
    ends[1] = (Vertex)2;
    lines[0] = uint2(0, 1);
}

export void count() {
    Raw.InterlockedAdd64(0, uint64_t(1));
    Barrier(Raw, DEVICE_SCOPE);
}
