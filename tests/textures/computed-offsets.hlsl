// A gather's offsets may be computed, and a load's offset leaves the layer alone.
//@ dxbc metal glsl snapshot
Texture2D<float> Flat : register(t0);        //@ size=4x4 0..16
Texture2DArray<float> Layers : register(t1); //@ size=2x2x2 20..28
SamplerState Near : register(s0);            //@ filter=nearest
StructuredBuffer<int2> Steps : register(t2); //@ 1 2  0 0  2 0
RWStructuredBuffer<float4> Out : register(u0); //@ -> 13 14 10 9  13 5 3 0  27 6 0 0

[numthreads(1, 1, 1)]
void main() {
    Out[0] = Flat.GatherRed(Near, 0.25, Steps[0]);
    Out[1] = Flat.GatherRed(Near, 0.25, Steps[0], Steps[1], Steps[2], Steps[1]);
    Out[2] = float4(Layers.Load(int4(Steps[1], 1, 0), int2(1, 1)), Flat.Load(int3(Steps[0], 0), int2(1, -1)), 0, 0);
}
