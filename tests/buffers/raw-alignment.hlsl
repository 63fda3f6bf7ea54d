// An offset into a raw buffer is only known to be a multiple of four.
//@ cs_6_3
//@ dxil has i8 1, i32 4)
//@ dxil lacks i8 1, i32 8)
RWByteAddressBuffer Words : register(u0); //@ u32 0 0 7 8 0 0 -> 0 0 7 8 7 8

[numthreads(1, 1, 1)]
void main() { Words.Store<uint64_t>(16, Words.Load<uint64_t>(8)); }
