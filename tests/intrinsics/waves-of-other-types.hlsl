// Bools and 64-bit numbers, which some targets move between lanes as uints.
//@ targets spirv dxil metal
StructuredBuffer<uint> In : register(t0);          //@ 3 0 5 1
RWStructuredBuffer<uint> Flags : register(u0);     //@ -> 1 1 0 1 0  0 1 1 1 0  1 1 1 1 0  1 1 1 1 0
RWStructuredBuffer<int64_t> Wide : register(u1); //@ -> -4294967296 -21474836480 0 -12884901881
//@+ -21474836480 -21474836480 -12884901888 -12884901881
//@+ 0 -21474836480 -12884901888 -12884901881
//@+ -12884901888 -21474836480 -34359738368 -12884901881

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    bool is_set = In[lane] != 0;
    Flags[5 * lane] = WaveReadLaneAt(is_set, lane);
    Flags[5 * lane + 1] = WaveReadLaneFirst(is_set);
    Flags[5 * lane + 2] = WaveReadLaneAt(is_set, lane ^ 1);
    bool2 same = WaveActiveAllEqual(uint2(In[0], In[lane]));
    Flags[5 * lane + 3] = same.x;
    Flags[5 * lane + 4] = same.y;

    int64_t wide = -(int64_t(In[lane]) << 32);
    Wide[4 * lane] = WaveReadLaneAt(wide, 3 - lane);
    Wide[4 * lane + 1] = WaveActiveMin(wide);
    Wide[4 * lane + 2] = WavePrefixSum(wide);
    Wide[4 * lane + 3] = WaveReadLaneFirst(wide + 7);
}
