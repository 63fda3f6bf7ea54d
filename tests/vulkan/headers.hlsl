// The header's pointer to group-shared memory, given to an atomic that is spelled by number.
//@ targets spirv
//@ snapshot
#include "vk/spirv.h"

RWStructuredBuffer<uint> Out : register(u0); //@ -> 16

[[vk::ext_instruction(/* OpAtomicIAdd */ 234)]]
uint add(vk::WorkgroupSpirvPointer<uint> pointer, uint scope, uint semantics, uint value);

groupshared uint total;

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    total = 10;
    GroupMemoryBarrierWithGroupSync();
    add(vk::GetGroupSharedAddress(total), vk::ScopeWorkgroup, 0, lane);
    GroupMemoryBarrierWithGroupSync();
    Out[0] = total;
}
