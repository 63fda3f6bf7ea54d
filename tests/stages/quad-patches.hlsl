// Two quad patches, of which the second is culled. The hull shader reads less than the vertex shader writes, and
// makes four control points of three.
//@ metal flags -msl-tessellated none
//@ vs_6_0 vertex_main
//@ hs_6_0 hull_main
//@ ds_6_0 domain_main
//@ ps_6_0 pixel_main
//@ draw 6
//@ Texture2D<float4> o0: size=2x2 -> ~0.01  0.25 0.75 0 63   0.75 0.75 0 63   0.25 0.25 0 63   0.75 0.25 0 63
//@ dxbc metal snapshot

struct Read {
    float weight : WEIGHT;
};

struct Written : Read {
    float4 extra : EXTRA;
};

struct Point {
    float2 place : PLACE;
};

struct Patch {
    float edges[4] : SV_TessFactor;
    float inside[2] : SV_InsideTessFactor;
    float total : TOTAL;
};

Written vertex_main(uint id : SV_VertexID) {
    Written result = {20 + id, (float4)-1};
    return result;
}

Patch patch_main(InputPatch<Read, 3> given, uint id : SV_PrimitiveID) {
    Patch result = {2, 2, id == 0 ? 2 : 0, 2, 2, 2, given[0].weight + given[1].weight + given[2].weight};
    return result;
}

[domain("quad")]
[partitioning("integer")]
[outputtopology("triangle_cw")]
[outputcontrolpoints(4)]
[patchconstantfunc("patch_main")]
Point hull_main(InputPatch<Read, 3> given, uint id : SV_OutputControlPointID) {
    Point result = {float2(id & 1, id >> 1) * 2 - 1};
    return result;
}

[domain("quad")]
void domain_main(Patch patch, float2 at : SV_DomainLocation, const OutputPatch<Point, 4> points, uint id : SV_PrimitiveID,
                 out float4 color : COLOR, out float4 position : SV_Position) {
    position = float4(lerp(lerp(points[0].place, points[1].place, at.x), lerp(points[2].place, points[3].place, at.x), at.y), 0, 1);
    color = float4(at, id, patch.total);
}

float4 pixel_main(float4 color : COLOR) : SV_Target {
    return color;
}
