// `min16float` computes in halves, and keeps its 32 bits in a buffer.
//@ targets metal
//@ has half3
//@ snapshot
struct Light { min16float3 colour; min16float2x2 turn; };
cbuffer Scene : register(b0) { min16float gain; min16float2 shift; }; //@ f32 2 1 3 0
StructuredBuffer<Light> Lights : register(t0);                        //@ f32 1 2 3  1 2 3 4
RWByteAddressBuffer Bytes : register(u1);                             //@ f32 0.5 0 -> f32 0.5 1
RWStructuredBuffer<min16float3> Out : register(u0);                   //@ f32 -> 2 4 6  10 14 3

[numthreads(1, 1, 1)]
void main() {
    min16float3 lit = Lights[0].colour * gain;
    Out[0] = lit;
    Out[1] = min16float3(mul(Lights[0].turn, shift), min(min16float(1e9), shift.y));
    Bytes.Store<min16float>(4, Bytes.Load<min16float>(0) * gain);
}
