// Products of matrices that lie by columns, which text targets keep transposed.
//@ metal glsl wgsl snapshot
cbuffer Constants : register(b0) { float2x2 a; float2x2 b; row_major float2x2 c; }; //@
//@+ f32 1 3 0 0  2 4 0 0   5 7 0 0  6 8 0 0   0 1 0 0  2 0 0 0
RWStructuredBuffer<float4> Out : register(u0); //@ -> 19 22 43 50  19 43 22 50  26 30 38 44  4 1 8 3

[numthreads(1, 1, 1)]
void main() {
    Out[0] = float4(mul(a, b));
    Out[1] = float4(transpose(mul(a, b)));
    Out[2] = float4(mul(transpose(a), b));
    Out[3] = float4(mul(a, c));
}
