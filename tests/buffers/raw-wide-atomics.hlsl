//@ targets spirv dxil
//@ cs_6_6
//@ spirv snapshot
RWByteAddressBuffer Raw : register(u0); //@ 1 2 0xffffffff 0 -> 1 2 3 1

[numthreads(4, 1, 1)]
void main() { Raw.InterlockedAdd64(8 * Raw.Load(0), uint64_t(1)); }
