// A texel of 64-bit numbers is read and written as twice as many words.
//@ targets spirv dxil
//@ Buffer<uint4> t0: f64 1.5 -2.25
//@ RWBuffer<uint2> u0: -> f64 -0.75
//@ RWTexture2D<uint4> u1: size=1x1 u64 0x100000002 3 -> u64 3 0x100000003
//@ dxil snapshot
Buffer<double2> Pairs : register(t0);
RWBuffer<double> Sums : register(u0);
RWTexture2D<uint64_t2> Swapped : register(u1);

[numthreads(1, 1, 1)]
void main() {
    Sums[0] = Pairs[0].x + Pairs[0].y;
    Swapped[uint2(0, 0)] = Swapped[uint2(0, 0)].yx + uint64_t2(0, 1);
}
