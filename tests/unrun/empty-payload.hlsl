// A mesh shader that needs nothing from its amplification shader is still given a payload.
//@ as_6_5
//@ targets spirv dxil metal

struct Nothing {};

[numthreads(1, 1, 1)]
void main() {
    Nothing payload;
    DispatchMesh(1, 1, 1, payload);
}
