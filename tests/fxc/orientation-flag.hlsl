// /Zpr reaches a buffer's matrices only through a typedef.
//@ fxc
//@ flags -Zpr
typedef float2x2 Turned;

StructuredBuffer<float2x2> A : register(t0);   //@ f32 1 2 3 4
StructuredBuffer<Turned> B : register(t1);     //@ f32 1 2 3 4
RWStructuredBuffer<float> Out : register(u0);  //@ -> 3 2

[numthreads(1, 1, 1)]
void main() {
    Out[0] = A[0]._12;
    Out[1] = B[0]._12;
}
