// Halves that fill a word are stored as that word.
//@ cs_6_2
//@ flags -enable-16bit-types
//@ spirv lacks OpAtomic
struct Pair { uint16_t low, high; };
RWByteAddressBuffer Out : register(u0); //@ -> u16 0 1 2 3  4 5  1 1 2 3  4 6

[numthreads(2, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    Out.Store<uint16_t4>(lane * 12, uint16_t4(lane, 1, 2, 3));
    Pair pair = { 4, 5 + lane };
    Out.Store<Pair>(lane * 12 + 8, pair);
}
