// The value says whether a byte buffer's word is compared as signed. A literal is unsigned unless it is negative.
//@ glsl snapshot
RWByteAddressBuffer Words : register(u0); //@ i32 -9 -9 -9 -> -9 -1 5

[numthreads(1, 1, 1)]
void main() {
    int five = 5;
    Words.InterlockedMax(0, 5);
    Words.InterlockedMax(4, -1);
    Words.InterlockedMax(8, five);
}
