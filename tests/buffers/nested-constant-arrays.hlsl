//@ spirv flags -fvk-use-dx-layout
struct Inner { float2 pairs[2]; row_major float2x2 turn; float after; };
cbuffer Constants : register(b0) { Inner all[2]; }; //@
//@+ f32 1 2 0 0  3 4 0 0  5 6 0 0  7 8 9 0   11 12 0 0  13 14 0 0  15 16 0 0  17 18 19 0
StructuredBuffer<uint> At : register(t0);     //@ 1 0
RWStructuredBuffer<float> Out : register(u0); //@ -> 12 3 17 19 6

[numthreads(1, 1, 1)]
void main() {
    Out[0] = all[At[0]].pairs[At[1]].y;
    Out[1] = all[At[1]].pairs[At[0]].x;
    Out[2] = all[At[0]].turn[At[0]][At[1]];
    Out[3] = all[At[0]].after;
    Inner first = all[At[1]];
    Out[4] = first.turn._12;
}
