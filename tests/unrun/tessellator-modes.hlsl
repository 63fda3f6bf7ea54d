// The runners draw only whole-numbered patches that wind clockwise.
//@ targets spirv dxil dxbc metal
//@ hs_6_0
//@ spirv has SpacingFractionalOdd
//@ spirv has VertexOrderCcw
//@ dxil has i32 3, i32 3, i32 2, i32 3, i32 4, float 1.600000e+01
//@ dxbc has partitioning_fractional_odd
//@ dxbc has output_triangle_ccw
//@ dxbc has dcl_hs_max_tessfactor l(16.000000)
//@ metal has tessellator: fractionalOdd, counterClockwise, factors up to 16
//@ dxbc snapshot

struct Point { float4 position : POSITION; };
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };

Factors factors(InputPatch<Point, 3> points) {
    Point copy[3] = {points[0], points[1], points[2]};
    Factors all = {copy[0].position.x, copy[1].position.x, copy[2].position.x, 2};
    return all;
}

[domain("tri")] [partitioning("fractional_odd")] [outputtopology("triangle_ccw")] [outputcontrolpoints(3)]
[patchconstantfunc("factors")] [maxtessfactor(16)]
Point main(InputPatch<Point, 3> points, uint at : SV_OutputControlPointID) { return points[at]; }
