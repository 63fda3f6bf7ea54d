// A choice that all lanes make alike asks for no non-uniform indexing.
//@ spirv lacks NonUniform
//@ dxil lacks i1 true)
//@ glsl snapshot
StructuredBuffer<uint> Tables[2] : register(t0); //@ 10 | 20
StructuredBuffer<uint> Which : register(t4);     //@ 1
RWStructuredBuffer<uint> Out : register(u0);     //@ -> 20 20

[numthreads(2, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    StructuredBuffer<uint> chosen = Tables[0];
    if (Which[0]) chosen = Tables[1];
    Out[lane] = chosen[0];
}
