// A 16-bit member at a constant offset may be either half of its word.
//@ cs_6_2
//@ targets spirv dxil metal glsl wgsl
//@ flags -enable-16bit-types
//@ spirv flags -fvk-use-dx-layout
//@ glsl wgsl snapshot
struct Mixed { half first; half3 rest; float wide; half2x3 turn; };
cbuffer Block : register(b0) { half A; half3 B; half C[2]; half D; }; //@ f16 1 2 3 4 0*4 5 0*7 6 7 0*6
StructuredBuffer<Mixed> List : register(t0);  //@ f16 1 2 3 4 f32 5 f16 6 7 8 9 10 11
ByteAddressBuffer Words : register(t1);       //@ f16 1 2 3 4
StructuredBuffer<uint> In : register(t2);     //@ 1
RWStructuredBuffer<float> Out : register(u0); //@ -> 2 4 6 7 2 4 11 4

[numthreads(1, 1, 1)]
void main() {
    Out[0] = B.x, Out[1] = B.z, Out[2] = C[In[0]], Out[3] = D;
    Out[4] = List[0].rest.x, Out[5] = List[0].rest.z, Out[6] = List[0].turn[1][2];
    Out[7] = Words.Load<half>(6);
}
