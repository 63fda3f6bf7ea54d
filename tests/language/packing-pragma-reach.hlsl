// The pragma's argument may be a macro. It reaches a matrix, but not an earlier typedef of an array.
//@ metal snapshot
typedef float4x4 Pair[2];
#define ORDER row_major
#pragma pack_matrix(ORDER)
cbuffer Block : register(b0) { float4x4 rows; Pair columns; } //@ f32 0..48
RWStructuredBuffer<float> Out : register(u0);                 //@ -> 1 20

[numthreads(1, 1, 1)]
void main() { Out[0] = rows[0][1], Out[1] = columns[0][0][1]; }
