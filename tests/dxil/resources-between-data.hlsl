// Inside a struct, an array or struct of resources starts a register. A lone resource does not.
//@ targets dxil
struct Maps { Texture2D colour; SamplerState filter; };
struct Material { float a; Texture2D lone; float b; Maps maps; float c; Texture2D more[2]; };
cbuffer Block : register(b0) { Material material; float after; } //@ f32 0..12
RWStructuredBuffer<float> Out : register(u0);                    //@ -> 0 1 4 8

[numthreads(1, 1, 1)]
void main() { Out[0] = material.a, Out[1] = material.b, Out[2] = material.c, Out[3] = after; }
