// A tbuffer is read from a `t` register.
//@ targets spirv metal glsl wgsl

tbuffer Table : register(t3) { uint4 entries; }  //@ 1..5
RWStructuredBuffer<uint> Out : register(u0);     //@ -> 3

[numthreads(1, 1, 1)]
void main() {
    Out[0] = entries.z;
}
