// Swizzles, negation, abs, saturate and a product's sum cost no instruction of their own.
//@ targets dxbc
//@ cs_5_0
//@ has mad_sat r0.xyzw, -|cb0[0].wzyx|, cb0[1].xyzw, cb0[2].xxxx
//@ has dcl_temps 1
//@ has Approximately 5 instruction slots
cbuffer Values : register(b0) { float4 a, b; float c; }; //@ f32 1 -2 3 -4  0.125 0.25 1 -1  0.75 0 0 0
RWStructuredBuffer<float4> Out : register(u0); //@ -> 0.25 0 0 1  2.625 2.625 2.625 2.625

[numthreads(1, 1, 1)]
void main() {
    Out[0] = saturate(-abs(a.wzyx) * b + c);
    Out[1] = dot(a.xyz, b.xyz);
}
