//@ targets spirv
//@ flags -fspv-use-vulkan-memory-model
//@ has OpMemoryModel Logical Vulkan
//@ has OpStore ... MakePointerAvailable
//@ lacks Coherent
//@ snapshot
globallycoherent RWStructuredBuffer<uint> Out : register(u0); //@ 0*5 -> 13 12 11 10 46

groupshared uint shared_values[4];

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    shared_values[lane] = lane + 10;
    AllMemoryBarrierWithGroupSync();
    Out[lane] = shared_values[3 - lane];
    InterlockedAdd(Out[4], shared_values[lane]);
}
