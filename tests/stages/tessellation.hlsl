// The patch function reads what the control points wrote. The domain shader sees both.
//@ metal flags -msl-tessellated none
//@ vs_6_0 vertex_main
//@ hs_6_0 hull_main
//@ ds_6_0 domain_main
//@ ps_6_0 pixel_main
//@ draw 3
//@ Texture2D<float4> o0: size=2x2 -> ~0.01  -0.5 0.5 6 3   0.5 0.5 6 3   -0.5 -0.5 6 3   0.5 -0.5 6 3
//@ spirv dxil metal glsl snapshot

struct Point {
    float2 place : PLACE;
    float weight : WEIGHT;
};

struct Patch {
    float edges[3] : SV_TessFactor;
    float inside : SV_InsideTessFactor;
    float total : TOTAL;
};

struct Varyings {
    float4 position : SV_Position;
    float4 color : COLOR;
};

Point vertex_main(uint id : SV_VertexID) {
    Point result = {float2(id == 2, id == 1) * 4 - 1, id};
    return result;
}

Patch patch_main(OutputPatch<Point, 3> points) {
    Patch result = {2, 2, 2, 3, points[0].weight + points[1].weight + points[2].weight};
    return result;
}

[domain("tri")]
[partitioning("integer")]
[outputtopology("triangle_cw")]
[outputcontrolpoints(3)]
[patchconstantfunc("patch_main")]
Point hull_main(InputPatch<Point, 3> points, uint id : SV_OutputControlPointID) {
    Point result = points[id];
    result.weight *= 2;
    return result;
}

[domain("tri")]
Varyings domain_main(Patch patch, float3 at : SV_DomainLocation, const OutputPatch<Point, 3> points) {
    float2 place = points[0].place * at.x + points[1].place * at.y + points[2].place * at.z;
    Varyings result = {float4(place, 0, 1), float4(place, patch.total, patch.inside)};
    return result;
}

float4 pixel_main(Varyings input) : SV_Target {
    return input.color;
}
