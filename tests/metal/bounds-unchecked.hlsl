//@ targets metal
//@ flags -msl-no-bounds-checks
//@ lacks buffer sizes
//@ lacks get_width
//@ snapshot
Texture2D<uint> Picture : register(t0);      //@ size=2x1 5 6
RWByteAddressBuffer Words : register(u1);    //@ u32 1 2 0 0 -> 1 2 1 2
RWStructuredBuffer<uint> Out : register(u0); //@ -> 6

[numthreads(1, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    Out[lane] = Picture[Words.Load(0) * uint2(1, 0)];
    Words.Store2(8, Words.Load2(0));
}
