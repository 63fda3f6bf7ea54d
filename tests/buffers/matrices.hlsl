// Matrices in a constant buffer, of each shape that SPIR-V has no matrix for.
//@ spirv flags -fvk-use-dx-layout
//@ snapshot
cbuffer Constants : register(b0) //@ i32 1 4 0 0  2 5 0 0  3 6 0 0  7 8 9 0  10 11 12 0  f32 13 0 0 0  14 0 0 0  15  u32 1 0 0
{
    int2x3 byColumn;
    row_major int2x3 byRow;
    float1x3 spread;
    bool yes;
    uint zero;
};
RWStructuredBuffer<int> Out : register(u0); //@ -> 1..16 4 5 6 6 15 1

[numthreads(1, 1, 1)]
void main()
{
    int2x3 a = byColumn, b = byRow;
    float1x3 c = spread;
    for (uint i = 0; i < 6; i++)
    {
        Out[i] = a[i / 3][i % 3];
        Out[6 + i] = b[i / 3][i % 3];
    }
    int3 row = byColumn[zero + 1];
    for (uint j = 0; j < 3; j++)
    {
        Out[12 + j] = c[0][j];
        Out[15 + j] = row[j];
    }
    Out[18] = byColumn[zero + 1][zero + 2];
    Out[19] = spread[0][zero + 2];
    Out[20] = yes;
}
