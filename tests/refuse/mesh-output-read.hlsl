//@ targets spirv
//@ flags -fspv-target-env=vulkan1.3
//@ ms_6_5
struct Vertex { float4 position : SV_Position; };

[outputtopology("triangle")] [numthreads(3, 1, 1)]
void main(uint lane : SV_GroupIndex, out vertices Vertex corners[3], out indices uint3 triangles[1]) {
    SetMeshOutputCounts(3, 1);
    corners[lane].position = lane;
    corners[lane].position.y *= 2; // error: H0604 cannot read its outputs
    triangles[0] = uint3(0, 1, 2);
}
