//@ snapshot

RWStructuredBuffer<int> Out : register(u0); //@ -> 5 -1 2 4 8 3 1 93
namespace paint { enum class Mode : uint { Flat, Lit = 2 }; }
struct Packed { uint low : 3; int signed_bits : 2; paint::Mode mode : 4; };
struct Wide { uint a : 20; uint b : 20; };

[numthreads(1, 1, 1)]
void main() {
    Packed packed = (Packed)0;
    packed.low = 13;
    packed.signed_bits = 3;
    packed.mode = paint::Mode::Lit;
    Out[0] = packed.low;
    Out[1] = packed.signed_bits;
    Out[2] = (int)packed.mode;
    Out[3] = sizeof(Packed);
    Out[4] = sizeof(Wide);
    // A cast to or from one number packs and unpacks.
    static const Packed Unpacked = (Packed)11;
    Out[5] = Unpacked.low;
    Out[6] = Unpacked.signed_bits;
    Out[7] = (uint)packed;
}
