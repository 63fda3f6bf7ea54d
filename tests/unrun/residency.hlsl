// The runners make no sparse textures, and lavapipe crashes when asked for the status of another.
//@ targets spirv dxil metal
//@ spirv has OpImageSparseTexelsResident
//@ dxil has checkAccessFullyMapped.i32(i32 71,
//@ metal has .resident()
//@ dxil metal snapshot

Texture2D<float> Levels : register(t0);
SamplerState Nearest : register(s0);
RWStructuredBuffer<float> Out : register(u0);

[numthreads(1, 1, 1)]
void main() {
    uint status;
    Out[0] = Levels.SampleLevel(Nearest, 0.5, 2, 0, status);
    Out[1] = CheckAccessFullyMapped(status);
}
