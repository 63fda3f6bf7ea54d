// In a thread group of two dimensions a quad is a square.
//@ cs_6_6
//@ spirv flags -fvk-use-scalar-layout
//@ spirv glsl snapshot

//@ RWStructuredBuffer<float3> u1: -> 1 10 1  1 11 0  1 12 3  1 13 2   2 10 5  2 11 4  2 12 7  2 13 6
RWStructuredBuffer<float3> Result : register(u1);

[numthreads(4, 2, 1)]
void main(uint2 id : SV_DispatchThreadID, uint index : SV_GroupIndex) {
    float value = id.x + id.y * (10 + id.x);
    Result[index] = float3(ddx_fine(value), ddy_fine(value), QuadReadAcrossX(index));
}
