//@ targets metal glsl wgsl
//@ metal lacks struct quad {
//@ metal lacks struct complex {
struct quad { float a, b; };
struct complex { float re, im; };
struct rank { float extent; };
static const float forward[5] = { 1, 2, 3, 4, 5 };
StructuredBuffer<quad> Quads : register(t0);    //@ f32 1 3
RWStructuredBuffer<complex> Out : register(u0); //@ f32 -> 1 4

rank move(float by) { rank it = { by }; return it; }

[numthreads(1, 1, 1)]
void main(uint i : SV_GroupIndex) {
    quad q = Quads[i];
    complex c = { move(q.a).extent, forward[q.b] };
    Out[i] = c;
}
