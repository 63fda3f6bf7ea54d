// Only what an `inout` argument changes goes back to shared memory, and a zero that changes sign has changed.
RWStructuredBuffer<float> Out : register(u0); //@ -> 0x80000000 4
groupshared float pair[2];

void negate(inout float all[2], uint at) { all[at] = at ? 4 : asfloat(asuint(all[at]) ^ 0x80000000); }

[numthreads(2, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    pair[lane] = 0;
    GroupMemoryBarrierWithGroupSync();
    negate(pair, lane);
    GroupMemoryBarrierWithGroupSync();
    Out[lane] = pair[lane];
}
