// The same bytes are written as one type and read as another.
//@ cs_6_2
//@ flags -enable-16bit-types
//@ wgsl snapshot
StructuredBuffer<uint> At : register(t0);     //@ 0 0
RWByteAddressBuffer Bytes : register(u1);     //@ u32 0x3f800000 0 -> 0x40400000 0
RWStructuredBuffer<float> Out : register(u0); //@ -> 1 2 3

[numthreads(1, 1, 1)]
void main() {
    uint here = At[0], same = At[1];
    float before = Bytes.Load<float>(here);
    Bytes.Store(same, 0x40000000);
    float between = Bytes.Load<float>(here);
    Bytes.Store<uint16_t>(same + 2, 0x4040);
    float after = Bytes.Load<float>(here);
    Out[0] = before, Out[1] = between, Out[2] = after;
}
