// Copied whole, an array whose elements are stored in another form is converted in a loop.
//@ targets spirv dxil metal glsl wgsl
//@ spirv flags -fvk-use-dx-layout
struct Flags { bool each[6]; float3 after; };
StructuredBuffer<Flags> In : register(t0);    //@ u32 0 7 0 1 0 9  f32 1 2 3
RWStructuredBuffer<Flags> Out : register(u0); //@ -> u32 0 1 1 1 0 1  f32 1 2 3
RWStructuredBuffer<uint> At : register(u1);   //@ 2

[numthreads(1, 1, 1)]
void main() {
    Flags copy = In[0];
    copy.each[At[0]] = true;
    Out[0] = copy;
}
