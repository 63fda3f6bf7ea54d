// Text targets reach these through functions, which must keep the bounds checks.
struct Pair { bool flag; float2x2 turn; };
StructuredBuffer<int> At : register(t0);      //@ 1 -1 0 9
StructuredBuffer<Pair> Pairs : register(t1);  //@ u32 7 f32 1 2 3 4  u32 0 f32 5 6 7 8
RWStructuredBuffer<float> Out : register(u0); //@ -> 3 7 1 0
//@ glsl wgsl has store_Out(
//@ spirv flags -fvk-use-dx-layout

[numthreads(1, 1, 1)]
void main() {
    Out[At[0]] = Pairs[At[0]].turn[0][1];
    Out[At[2]] = Pairs[At[2]].turn[0][1];
    Out[2] = Pairs[0].flag;
    Out[3] = Pairs[1].flag;
}
