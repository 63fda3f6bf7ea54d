StructuredBuffer<int> In : register(t0);    //@ -5 3 9 -1
RWStructuredBuffer<int> Out : register(u0); //@ -> -5 9 3 1 14
groupshared int least, most;
groupshared uint least_unsigned, common, odd;

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    if (lane == 0) {
        least = most = odd = 0;
        least_unsigned = common = ~0u;
    }
    GroupMemoryBarrierWithGroupSync();
    InterlockedMin(least, In[lane]);
    InterlockedMax(most, In[lane]);
    InterlockedMin(least_unsigned, uint(In[lane]));
    InterlockedAnd(common, uint(In[lane]));
    InterlockedXor(odd, uint(In[lane]));
    GroupMemoryBarrierWithGroupSync();
    if (lane == 0) {
        Out[0] = least;
        Out[1] = most;
        Out[2] = least_unsigned;
        Out[3] = common;
        Out[4] = odd;
    }
}
