// An array of resources with two dimensions, passed on whole.
//@ targets spirv dxil metal wgsl glsl
//@ metal snapshot
StructuredBuffer<uint> Grid[2][3] : register(t0); //@ 10 | 11 | 12 | 13 | 14 | 15
RWStructuredBuffer<uint> Out : register(u0);      //@ 1 0 -> 15 11

uint pick(StructuredBuffer<uint> all[2][3], int row, int column) { return all[row][column][0]; }

[numthreads(1, 1, 1)]
void main() {
    int at = Out[0];
    Out[0] = pick(Grid, at, 2);
    Out[1] = pick(Grid, 0, at);
}
