struct Vertex { float4 position : SV_Position; };
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
struct Data { float value; };
Factors factors() { return (Factors)1; }
#define THREADS(x, y, z) [numthreads(x, y, z)] void main(uint i : SV_GroupIndex)
#define COMPUTE THREADS(4, 1, 1)
#define PIXEL float4 main(float4 at : AT, nointerpolation int4 n : N) : SV_Target
#define HULL(points) [domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] \
    [outputcontrolpoints(points)] [patchconstantfunc("factors")]
#define MESH [outputtopology("triangle")] [numthreads(1, 1, 1)]
