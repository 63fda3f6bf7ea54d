// Each line gives the values of eight lanes.

StructuredBuffer<uint> In : register(t0);    //@ 3 1 6 3 2 7 1 3
RWStructuredBuffer<uint> Out : register(u0); //@ ->

static uint next;
void put(uint value) { Out[next] = value; next += 8; }

[numthreads(8, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    uint value = In[next = lane];
    put(WaveGetLaneIndex());                                           //@+ 0..8
    put(WaveGetLaneCount() >= 8);                                      //@+ 1*8
    put(WaveIsFirstLane());                                            //@+ 1 0*7
    put(WaveActiveAllEqual(value) + 2 * WaveActiveAllEqual(value / 8)); //@+ 2*8
    put(WaveActiveAllTrue(value > 1) + 2 * WaveActiveAllTrue(value > 0)); //@+ 2*8
    put(WaveActiveAnyTrue(value > 7) + 2 * WaveActiveAnyTrue(value > 6)); //@+ 2*8
    put(WaveActiveBallot(value > 2).x);                                //@+ 173*8
    put(WaveActiveCountBits(value > 2));                               //@+ 5*8
    put(WaveActiveBitAnd(value | 10));                                 //@+ 10*8
    put(WaveActiveBitOr(value * 2));                                   //@+ 14*8
    put(WaveActiveBitXor(value));                                      //@+ 0*8
    put(WaveActiveMax(value));                                         //@+ 7*8
    put(WaveActiveMin(int(value) - 4) + 10);                           //@+ 7*8
    put(WaveActiveProduct(value));                                     //@+ 2268*8
    put(WaveActiveSum(value * 0.5));                                   //@+ 13*8
    put(WavePrefixCountBits(value > 2));                               //@+ 0 1 1 2 3 3 4 4
    put(WavePrefixProduct(value));                                     //@+ 1 3 3 18 54 108 756 756
    put(WavePrefixSum(value));                                         //@+ 0 3 4 10 13 15 22 23
    put(WaveReadLaneAt(value, 5));                                     //@+ 7*8
    put(WaveReadLaneFirst(value));                                     //@+ 3*8
}
