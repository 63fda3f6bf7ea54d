// The runners' driver lacks NVIDIA's extension.
//@ targets spirv
//@ flags -fspv-extension=SPV_NV_mesh_shader
//@ as_6_5 amplify
//@ has PerTaskNV
//@ has BuiltIn TaskCountNV
//@ has OpIMul %uint ... %uint_2

struct Payload { float height; uint count; };
groupshared Payload shared_payload;

[numthreads(1, 1, 1)]
void amplify(uint group : SV_GroupID) {
    shared_payload.height = shared_payload.count = group;
    DispatchMesh(group, 2, 1, shared_payload);
}
