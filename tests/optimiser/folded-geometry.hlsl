//@ spirv flags -fvk-use-dx-layout
//@ glsl snapshot
RWStructuredBuffer<float3> Out : register(u0); //@ -> ~0.0001 -3 6 -3  0 0.6 0.8  5 2 1  1 0 1

[numthreads(1, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    Out[0] = cross(float3(1, 2, 3), float3(4, 5, 6));
    Out[1] = normalize(float3(0, 3, 4));
    Out[2] = float3(distance(float2(1, 1), float2(4, 5)), length(-2.0), length(float(lane) - 1));
    Out[3] = float3(lane == lane, lane < lane, lane >= lane);
}
