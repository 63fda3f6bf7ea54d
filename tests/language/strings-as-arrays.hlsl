// A string literal that is indexed or passed is an array of its bytes and a zero.

RWStructuredBuffer<uint> Out : register(u0); //@ -> 104 105 10 0 3 215

template <typename T, int N> int length_of(T text[N]) { return N - 1; }
template <typename T, int N> uint sum(T text[N]) {
    uint total = 0;
    for (int i = 0; i < N; ++i) total += text[i];
    return total;
}

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    Out[lane] = "hi\n"[lane];
    Out[4] = length_of("a" "bc");
    Out[5] = sum("kl");
}
