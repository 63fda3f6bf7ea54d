//@ targets spirv
//@ flags -fspv-extension=SPV_NV_mesh_shader
//@ ms_6_5
struct Vertex { float4 position : SV_Position; };
struct Face { bool is_culled : SV_CullPrimitive; }; // error: H0604 needs SPV_EXT_mesh_shader

[outputtopology("triangle")] [numthreads(1, 1, 1)]
void main(out vertices Vertex corners[1], out primitives Face faces[1], out indices uint3 triangles[1]) {
    SetMeshOutputCounts(1, 1);
    corners[0].position = 1;
    faces[0].is_culled = true;
    triangles[0] = 0;
}
