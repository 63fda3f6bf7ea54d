// Filters, address modes and comparison.
//@ snapshot

Texture2D<float> Ramp : register(t0);          //@ size=2x1  0.25 0.75
SamplerState Smooth : register(s0);            //@ filter=linear
SamplerState Tiled : register(s1);             //@ address=repeat
SamplerState Framed : register(s2);            //@ address=border
SamplerComparisonState Nearer : register(s3);  //@ compare=less
RWTexture2D<float4> Out : register(u0);        //@ size=2x1 -> ~0.002 0.5 0.75 0.25 0  0 1 0 0

[numthreads(1, 1, 1)]
void main() {
    float2 outside = float2(1.25, 0.5);
    Out[uint2(0, 0)] = float4(Ramp.SampleLevel(Smooth, 0.5, 0), Ramp.SampleLevel(Smooth, outside, 0),
                              Ramp.SampleLevel(Tiled, outside, 0), Ramp.SampleLevel(Framed, outside, 0));
    Out[uint2(1, 0)] = float4(Ramp.SampleCmpLevelZero(Nearer, float2(0.25, 0.5), 0.5),
                              Ramp.SampleCmpLevelZero(Nearer, float2(0.75, 0.5), 0.5), 0, 0);
}
