//@ metal glsl snapshot
Texture2D<float> Image : register(t0);        //@ size=2x2 mips=2 1 2 3 4  9
SamplerState Linear : register(s0);           //@ filter=linear
RWStructuredBuffer<float> Out : register(u0); //@ -> ~0.01 2.5 9 3 4  3 4 2 1  2 2 2

[numthreads(1, 1, 1)]
void main()
{
    uint3 size;
    Image.GetDimensions(0, size.x, size.y, size.z);
    float all[11] = {
        Image.SampleLevel(Linear, 0.5, 0), Image.mips[1][uint2(0, 0)], Image[uint2(0, 1)], Image.Load(0, int2(1, 1)),
        Image.Gather(Linear, 0.5), size,
    };
    for (int i = 0; i < 11; i++)
        Out[i] = all[i];
}
