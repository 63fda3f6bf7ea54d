// Comparing with one texture of an array leaves the others their colours.
//@ targets metal glsl wgsl
//@ metal has texture2d<float>
//@ metal has depth2d<float>
Texture2D<float4> Maps[2] : register(t0);     //@ size=1x1 0.5 0 0 1 | 1 2 3 4
SamplerState Nearest : register(s0);          //@ filter=nearest
SamplerComparisonState Less : register(s1);   //@ filter=nearest compare=less
RWStructuredBuffer<float4> Out : register(u0); //@ -> 1 2 3 4  1 0 0 0

[numthreads(1, 1, 1)]
void main() {
    Out[0] = Maps[1].SampleLevel(Nearest, 0.5, 0);
    Out[1] = float4(Maps[0].SampleCmpLevelZero(Less, 0.5, 0.25), Maps[0].SampleCmpLevelZero(Less, 0.5, 0.75), 0, 0);
}
