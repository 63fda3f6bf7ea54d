// Lanes store runs of halves that share their first or last word with another lane's.
//@ cs_6_2
//@ flags -enable-16bit-types
//@ metal snapshot
RWByteAddressBuffer Out : register(u0); //@ -> u16 1..13

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) { Out.Store<uint16_t3>(lane * 6, uint16_t3(1, 2, 3) + uint16_t(lane * 3)); }
