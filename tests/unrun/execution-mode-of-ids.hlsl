// A mode that only changes which pipelines a driver accepts.
//@ targets spirv
//@ flags -fspv-target-env=vulkan1.3
//@ has OpExecutionModeId %main MaximumRegistersIdINTEL %uint_64

[[vk::ext_capability(6460)]] [[vk::ext_extension("SPV_INTEL_maximum_registers")]]
void limit() { vk::ext_execution_mode_id(6462, 64u); }

[numthreads(1, 1, 1)]
void main() { limit(); }
