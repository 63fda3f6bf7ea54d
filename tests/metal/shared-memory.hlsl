// Group-shared memory is as tight as in Direct3D, and threads may write the components of one vector.
//@ targets metal
//@ has language: Metal 3.0
//@ has max_total_threads_per_threadgroup(512)
//@ snapshot
groupshared float3 points[2500];
groupshared float2x2 turn;
groupshared bool2 flags;
RWStructuredBuffer<float> Out : register(u0); //@ -> 3 4 1

[numthreads(512, 1, 1)]
void main(uint i : SV_GroupIndex) {
    if (i < 3) points[2499][i] = i;
    if (i < 2) flags[i] = i == 1;
    if (i == 0) turn = float2x2(1, 2, 3, 4);
    GroupMemoryBarrierWithGroupSync();
    if (i == 511) Out[0] = dot(points[2499], 1), Out[1] = turn[1][1], Out[2] = flags.y && !flags.x;
}
