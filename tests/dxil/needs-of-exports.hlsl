// Each function needs one thing of the device or of its callers. The validator works these out again, and compares.
//@ targets dxil
//@ lib_6_3
//@ lib_6_6
//@ lib_6_8
#define MODEL __SHADER_TARGET_MINOR
Texture2D Image;
SamplerState State;
RWBuffer<float4> Typed, Many[9];
RWByteAddressBuffer Words;
groupshared uint Shared[4];

export float plain(float x) { return x; }
export float derivative(float x) { return ddx(x); }
export float4 clamped(float2 at) { return Image.Sample(State, at, 0, at.x); }
export float4 typed(uint at) { return Typed[at]; }
export float4 typed_in_array(uint at) { return Many[at][0]; }
export uint in_group(uint at) { return Shared[at]; }
export void fence() { DeviceMemoryBarrier(); }
export void wait() { GroupMemoryBarrierWithGroupSync(); }
export uint narrow_atomic() { uint old; Words.InterlockedAdd(0, 1, old); return old; }
export uint64_t wide_sum(uint64_t x) { return WaveActiveSum(x); }

[shader("raygeneration")]
void rays() {}

#if MODEL >= 6
export uint64_t wide_atomic() { uint64_t old; Words.InterlockedAdd64(0, 1, old); return old; }
export float4 from_heap(uint at) { RWBuffer<float4> it = ResourceDescriptorHeap[at]; return it[0]; }
export float4 sampler_heap(uint at) { SamplerState it = SamplerDescriptorHeap[at]; return Image.SampleLevel(it, 0, 0); }

[shader("compute")] [numthreads(4, 1, 1)] [WaveSize(32)]
void fixed_waves() {}

[shader("mesh")] [numthreads(1, 1, 1)] [outputtopology("line")]
void mesh() {}
#endif

#if MODEL >= 8
SamplerComparisonState Compare;
export float biased(float2 at) { return Image.SampleCmpBias(Compare, at, 0, 1); }
export void records() { Barrier(NODE_INPUT_MEMORY, GROUP_SCOPE); }
export void all_memory() { Barrier(ALL_MEMORY, DEVICE_SCOPE); }
export void only_wait() { Barrier(0, GROUP_SYNC); }
export void one_buffer() { Barrier(Words, DEVICE_SCOPE); }
export void one_buffer_in_group() { Barrier(Words, GROUP_SCOPE); }

[shader("compute")] [numthreads(4, 1, 1)]
void quads() { Typed[0] = ddx(Words.Load(0)); }

[shader("compute")] [numthreads(4, 1, 1)] [WaveSize(16, 64)]
void ranged_waves() {}
#endif
