// No bounds check is needed where `min`, `clamp` or a choice keeps the index inside, and each is needed one further.
//@ targets metal glsl wgsl
//@ glsl snapshot
struct Row { uint each[4]; };
StructuredBuffer<Row> Rows : register(t0);   //@ 1..9
RWStructuredBuffer<uint> Out : register(u0); //@ 9 0*5 -> 4 4 4 0 0 0

[numthreads(1, 1, 1)]
void main() {
    uint at = Out[0];
    Out[0] = Rows[0].each[min(at, 3)];
    Out[1] = Rows[0].each[clamp(at, 1, 3)];
    Out[2] = Rows[0].each[at > 1 ? 3 : 2];
    Out[3] = Rows[0].each[min(at, 4)];
    Out[4] = Rows[0].each[clamp(at, 1, 4)];
    Out[5] = Rows[0].each[at > 1 ? 4 : 2];
}
