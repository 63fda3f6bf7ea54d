// Debug information changes no result. `crates/cli/tests/debugging.rs` reads the information itself.
//@ spirv flags -fspv-debug=vulkan-with-source
//@ dxil metal flags -Zi
//@ spirv metal snapshot

RWStructuredBuffer<float> Out : register(u0); //@ -> 12 15

struct Pair {
    float first;
    float2 rest;
};

groupshared float shared_total;

float twice(float given) {
    float doubled = given * 2;
    return doubled;
}

[numthreads(2, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    float table[40];
    table[lane] = 5;
    table[1] = 6;
    Pair pair = (Pair)0;
    pair.rest.y = twice(table[lane]);
    for (uint step = 0; step <= lane; step++) {
        float inner = pair.first + 1;
        pair.first = inner;
    }
    shared_total = 1;
    Out[lane] = pair.first + abs(pair.rest.y) + shared_total; // abs keeps the product out of a multiply-add.
}
