//@ targets spirv dxil metal wgsl
StructuredBuffer<uint> In : register(t0);      //@ 0 2 0 1
RWStructuredBuffer<uint> Out : register(u0);   //@ -> 1 0 30  0 0 20  1 0 10  0 0 0

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    bool is_set = In[lane] != 0;
    Out[3 * lane] = WaveReadLaneAt(is_set, lane ^ 1);
    Out[3 * lane + 1] = WaveReadLaneFirst(is_set);
    Out[3 * lane + 2] = QuadReadLaneAt(10 * lane, 3 - lane);
}
