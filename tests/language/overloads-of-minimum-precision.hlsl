// With 16-bit types `min16float` is `half`, but overloads still tell them apart, also after arithmetic.
//@ cs_6_2
//@ flags -enable-16bit-types -Wno-conversion
RWStructuredBuffer<int> Out : register(u0); //@ -> 1 2 2 2

int which(half x) { return 1; }
int which(min16float x) { return 2; }

[numthreads(1, 1, 1)]
void main() {
    half h = 1;
    min16float m = 1;
    Out[0] = which(h + h);
    Out[1] = which(m);
    Out[2] = which(m + m);
    Out[3] = which(m * 2.0);
}
