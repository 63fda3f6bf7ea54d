// Edges are clamped and rounded up. The inside factors are their mean, largest or least, scaled.
//@ vs_6_0 vertex
//@ metal flags -msl-tessellated none
//@ hs_6_0 hull
//@ ds_6_0 domain
//@ ps_6_0 pixel
//@ draw 3
//@ Texture2D<float> o0: size=1x1 -> 1

StructuredBuffer<float4> In : register(t0); //@ 2.5 0.5 7.5 4   0.75 0.5 0 0
RWStructuredBuffer<float4> Out : register(u1); //@ -> ~0.001

struct Vertex {
    float4 position : SV_Position;
};

struct Factors {
    float edges[3] : SV_TessFactor;
    float inside : SV_InsideTessFactor;
};

static uint next = 0;
void put(float4 value) { Out[next++] = value; }

Factors factors() {
    float4 raw = In[0], edges;
    float2 scale = In[1].xy, inside, exact;
    ProcessTriTessFactorsAvg(raw.xyz, scale.x, edges.xyz, inside.x, exact.x);
    put(float4(edges.yz, inside.x, exact.x)); //@+ 1 8 3 2.75
    ProcessTriTessFactorsMax(raw.xyz, scale.x, edges.xyz, inside.x, exact.x);
    put(float4(edges.yz, inside.x, exact.x)); //@+ 1 8 6 5.625
    ProcessTriTessFactorsMin(raw.xyz, scale.x, edges.xyz, inside.x, exact.x);
    put(float4(edges.yz, inside.x, exact.x)); //@+ 1 8 1 1
    ProcessQuadTessFactorsAvg(raw, scale.x, edges, inside, exact);
    put(float4(inside, exact));               //@+ 3 3 2.8125 2.8125
    ProcessQuadTessFactorsMax(raw, scale.x, edges, inside, exact);
    put(float4(inside, exact));               //@+ 6 6 5.625 5.625
    ProcessQuadTessFactorsMin(raw, scale.x, edges, inside, exact);
    put(float4(inside, exact));               //@+ 1 1 1 1
    put(edges);                               //@+ 3 1 8 4
    Process2DQuadTessFactorsAvg(raw, scale, edges, inside, exact);
    put(float4(inside, exact));               //@+ 2 3 1.3125 2.875
    Process2DQuadTessFactorsMax(raw, scale, edges, inside, exact);
    put(float4(inside, exact));               //@+ 2 4 1.875 3.75
    Process2DQuadTessFactorsMin(raw, scale, edges, inside, exact);
    put(float4(inside, exact));               //@+ 1 2 1 2
    ProcessIsolineTessFactors(raw.x, raw.z, inside.x, inside.y);
    put(inside.xyxy);                         //@+ 3 8 3 8
    return (Factors)1;
}

Vertex vertex(uint id : SV_VertexID) {
    Vertex corner = {float4(id == 1 ? 7 : -2, id == 2 ? 7 : -2, 0, 1)};
    return corner;
}

[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
[outputcontrolpoints(3)] [patchconstantfunc("factors")]
Vertex hull(InputPatch<Vertex, 3> patch, uint id : SV_OutputControlPointID) { return patch[id]; }

[domain("tri")]
float4 domain(Factors given, OutputPatch<Vertex, 3> patch, float3 at : SV_DomainLocation) : SV_Position {
    return patch[0].position * at.x + patch[1].position * at.y + patch[2].position * at.z;
}

float pixel() : SV_Target { return 1; }
