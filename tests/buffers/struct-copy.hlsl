// A struct goes from one buffer to another whole, bools and nested arrays included.
//@ snapshot
struct Inner { bool flag; int values[2]; };
struct Outer { Inner inner[2]; uint2 pair; };
StructuredBuffer<Outer> In : register(t0);    //@ 0 2 3  1 5 6  7 8
RWStructuredBuffer<Outer> Out : register(u0); //@ spirv dxil metal glsl wgsl -> 1 2 3  1 5 6  8 7
//@ dxbc RWStructuredBuffer<uint> u0: -> 0xffffffff 2 3  0xffffffff 5 6  8 7

[numthreads(1, 1, 1)]
void main()
{
    Outer copy = In[0];
    copy.inner[0].flag = !copy.inner[0].flag;
    copy.pair = copy.pair.yx;
    Out[0] = copy;
}
