// An unused resource keeps its entries, so the others stay where the application put them.
//@ targets metal
//@ flags -msl-argument-buffers
//@ has buffer(0)[0]: Scale, register(b0, space0)
//@ has buffer(0)[5]: Image, register(t3, space0)
//@ has buffer(2)[0]: Out, register(u0, space2)
//@ snapshot

cbuffer Scale : register(b0) { float scale; } //@ f32 2 0 0 0
SamplerState Nearest : register(s0);          //@ filter=nearest
Texture2D<float> Unused[3] : register(t0);
Texture2D<float> Image : register(t3);        //@ size=2x1 3 5
StructuredBuffer<float> Many[] : register(t4); //@ 10 | 20
RWStructuredBuffer<float> Out : register(u0, space2); //@ -> 18 32 counter=2

[numthreads(2, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    uint count, stride;
    Out.GetDimensions(count, stride);
    Out.IncrementCounter();
    Out[lane] = scale * Image.SampleLevel(Nearest, float2(0.25 + lane * 0.5, 0.5), 0) + Many[lane][0] + count;
}
