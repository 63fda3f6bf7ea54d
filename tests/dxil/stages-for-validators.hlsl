// What the signatures, the flags and the pipeline state say of each stage. The validator works these out again.
//@ targets dxil
//@ vs_6_1 vertex
//@ hs_6_1 hull
//@ ds_6_1 domain
//@ gs_6_1 geometry
//@ ps_6_1 pixel
//@ ps_6_1 early
RWBuffer<float4> Many[9] : register(u2);
Texture2D Image;
SamplerState State;

struct Plain { float4 position : SV_Position; float4 rows[9] : ROW; };
struct Layered { float4 position : SV_Position; uint layer : SV_RenderTargetArrayIndex; };
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; float2 unread : UNREAD; };

Layered vertex(float4 position : POSITION, uint view : SV_ViewID) {
    Layered made = { position + Many[view][0], view };
    return made;
}

Factors factors(uint view : SV_ViewID) { return (Factors)view; }

[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]
[patchconstantfunc("factors")]
Plain hull(InputPatch<Layered, 3> corners) { return (Plain)corners[0].position.x; }

[domain("tri")]
Plain domain(Factors given, OutputPatch<Plain, 3> corners, uint view : SV_ViewID) {
    Plain made = corners[0];
    made.rows[8] = view + given.inside;
    return made;
}

[maxvertexcount(1)]
void geometry(point Plain corners[1], inout PointStream<Layered> made) { made.Append((Layered)corners[0].rows[1].x); }

float pixel(sample float2 at : AT, float3 weights : SV_Barycentrics) : SV_Depth {
    return Image.Sample(State, at, 0, weights.x).x;
}

[earlydepthstencil]
float4 early(uint index : SV_SampleIndex, float2 at[2] : AT, float2 more[2] : MORE) : SV_Target { return at[index].x; }
