// Only a typedef turns the matrices of a buffer, and a macro in the pragma does nothing.
//@ fxc
#define ORDER row_major
#pragma pack_matrix(ORDER)
struct Early { float2x2 m; };
#pragma pack_matrix(row_major)
typedef float2x2 Turned;

StructuredBuffer<Early> A : register(t0);      //@ f32 1 2 3 4
StructuredBuffer<float2x2> B : register(t1);   //@ f32 1 2 3 4
StructuredBuffer<Turned> C : register(t2);     //@ f32 1 2 3 4
RWStructuredBuffer<float> Out : register(u0);  //@ -> 3 3 2

[numthreads(1, 1, 1)]
void main() {
    Out[0] = A[0].m._12;
    Out[1] = B[0]._12;
    Out[2] = C[0]._12;
}
