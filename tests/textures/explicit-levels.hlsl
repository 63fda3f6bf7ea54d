// Levels by their numbers and by slopes, and the sizes of one.

Texture2D<float> Levels : register(t0); //@ size=4x4 mips=3  0..16  20..24  30
SamplerState Nearest : register(s0);    //@ filter=nearest
RWStructuredBuffer<float> Out : register(u0); //@ ->

static uint next = 0;
void put(float value) { Out[next++] = value; }

[numthreads(1, 1, 1)]
void main() {
    float2 at = float2(0.625, 0.375);
    uint width, height, count;
    put(Levels.SampleLevel(Nearest, at, 0, int2(-1, 2)));              //@+ 13
    put(Levels.SampleLevel(Nearest, at, 1));                           //@+ 21
    put(Levels.SampleGrad(Nearest, at, float2(0.25, 0), float2(0, 0.25))); //@+ 6
    put(Levels.SampleGrad(Nearest, at, float2(0.5, 0), float2(0, 0.125))); //@+ 21
    put(Levels.Load(int3(0, 1, 1)));                                   //@+ 22
    put(Levels.Load(int3(0, 1, 0), int2(2, 1)));                       //@+ 10
    Levels.GetDimensions(1, width, height, count);
    put(width * 100 + height * 10 + count);                            //@+ 223
}
