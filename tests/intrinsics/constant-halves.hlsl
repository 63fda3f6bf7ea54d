// A constant is narrowed towards zero, as Direct3D does it, and so never to an infinity.
RWStructuredBuffer<uint> Out : register(u0); //@ -> 0x3c00 0xbc00 0x7bff 0x7c00 0

[numthreads(1, 1, 1)]
void main() {
    Out[0] = f32tof16(1.0009), Out[1] = f32tof16(-1.0009), Out[2] = f32tof16(1e6);
    Out[3] = f32tof16(asfloat(0x7f800000)), Out[4] = f32tof16(5e-8);
}
