// The runners' driver lacks NVIDIA's extension.
//@ targets spirv
//@ flags -fspv-extension=SPV_NV_mesh_shader -fvk-invert-y
//@ ms_6_5 mesh_main
//@ has PerTaskNV
//@ has BuiltIn PrimitiveCountNV
//@ has BuiltIn PrimitiveIndicesNV
//@ has OpIMul %uint ... %uint_3
//@ has OpFNegate %float

struct Payload { float height; uint count; };
struct Vertex { float4 position : SV_Position; };

[numthreads(3, 1, 1)]
[outputtopology("triangle")]
void mesh_main(uint lane : SV_GroupIndex, in payload Payload given, out vertices Vertex corners[3],
               out indices uint3 triangles[3]) {
    SetMeshOutputCounts(3, given.count);
    corners[lane].position.y = given.height;
    triangles[lane] = uint3(0, 1, 2);
}
