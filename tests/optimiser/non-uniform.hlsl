// The mark follows an index through any number of operators, through variables and loops, and through a choice.
//@ dxil lacks i1 false)
//@ spirv has NonUniform
StructuredBuffer<uint> Tables[4] : register(t0); //@ 10 | 20 | 30 | 40
RWStructuredBuffer<uint4> Out[1] : register(u0); //@ -> 10 40 10 30   20 10 20 40   30 20 10 30   40 30 20 40

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    uint4 found;
    uint far = NonUniformResourceIndex(lane);
    [unroll] for (uint i = 0; i < 12; i++) far = (far ^ (lane * 4)) + lane * 8;
    found.x = Tables[far % 4][0];

    uint kept[6] = { 0, 0, 0, 0, 0, 0 };
    [loop] for (uint j = 0; j <= lane; j++) kept[j] = NonUniformResourceIndex(j + 3);
    found.y = Tables[kept[lane] % 4][0];

    StructuredBuffer<uint> chosen = Tables[0];
    if (lane & 1) chosen = Tables[1];
    found.z = chosen[0];

    found.w = Tables[lane & 1 ? NonUniformResourceIndex(3) : NonUniformResourceIndex(2)][0];
    Out[NonUniformResourceIndex(lane / 4)][lane] = found;
}
