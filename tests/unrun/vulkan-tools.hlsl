// Calls whose effects are in no buffer, or differ from run to run.
//@ targets spirv
//@ cs_6_10
//@ flags -fspv-target-env=vulkan1.3
//@ has OpReadClockKHR %ulong %uint_3
//@ has OpString "lane %u"
//@ has DebugBreak
//@ has OpExecutionMode %main SubgroupUniformControlFlowKHR

RWStructuredBuffer<uint64_t> Out;

[[vk::ext_extension("SPV_KHR_subgroup_uniform_control_flow")]]
[numthreads(1, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    vk::ext_execution_mode(4421);
    Out[0] = vk::ReadClock(vk::SubgroupScope);
    printf("lane %u", lane);
    DebugBreak();
}
