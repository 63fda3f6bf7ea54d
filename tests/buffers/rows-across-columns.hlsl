// A row of a column-major matrix lies in no one place.
//@ spirv flags -fvk-use-dx-layout
struct Both { int2x3 whole; float2x3 real; };
StructuredBuffer<uint> At : register(t0);     //@ 1
RWStructuredBuffer<Both> Out : register(u0); //@
//@+ (i32 1 2 3 4 5 6  f32 1 2 3 4 5 6)*2
//@+ -> i32 1 7 3 8 5 9  f32 7 2 8 4 9 6  i32 10 13 11 14 12 15  f32 10 13 11 14 12 15

[numthreads(1, 1, 1)]
void main() {
    Out[0].whole[At[0]] = int3(7, 8, 9);
    Out[0].real[1 - At[0]] = float3(7, 8, 9);
    Both made = {int2x3(10, 11, 12, 13, 14, 15), float2x3(10, 11, 12, 13, 14, 15)};
    Out[At[0]] = made;
}
