// DXC starts a register for a member that would take several without its keyword. The numbers are places in words.
//@ targets dxil metal glsl wgsl
//@ metal lacks _words

struct Thin {
    float before;
    row_major float1x3 row;
    float after;
    float second;
    float3x1 column;
};

cbuffer Constants : register(b0) //@ f32 0..31
{
    Thin thin[2];
    float first;
    row_major float1x3 loose;
};
RWStructuredBuffer<float> Out : register(u0); //@ -> 12 16 18 19 20 21 23 24 25 27

[numthreads(1, 1, 1)]
void main()
{
    Thin it = thin[1];
    float all[] = { it.before, it.row._11, it.row._13, it.after, it.second, it.column._11, it.column._31,
                    first, loose._11, loose._13 };
    for (uint i = 0; i < 10; i++)
        Out[i] = all[i];
}
