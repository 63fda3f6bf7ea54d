#version 460
// storage_block(0) Signed_block: register(u0)
// storage_block(2) Signed_counter_block: counter of register(u0)
// storage_block(1) Raw_block: register(u1)
// image(2) Typed: register(u2)

layout(local_size_x = 4) in;

layout(std430, binding = 0) buffer Signed_block { int Signed[]; };
layout(std430, binding = 2) buffer Signed_counter_block { uint Signed_counter; };
layout(std430, binding = 1) buffer Raw_block { uint Raw[]; };
layout(r32ui, binding = 2) uniform uimageBuffer Typed;
shared uint arrived;

void main() {
    arrived = 0u;
    memoryBarrierShared();
    barrier();
    int t = -int(gl_LocalInvocationIndex);
    if (0u < uint(Signed.length())) {
        atomicMin(Signed[0], t);
    }
    if (1u < uint(Signed.length())) {
        atomicCompSwap(Signed[1], 5, 9);
    }
    atomicAdd(Signed_counter, 1u);
    if (0u < ((uint(Raw.length()) * 4u) & 0xfffffffcu)) {
        atomicAdd(Raw[0], gl_LocalInvocationIndex);
    }
    uint t_1 = 1u << (gl_LocalInvocationIndex & 31u);
    if (4u < ((uint(Raw.length()) * 4u) & 0xfffffffcu)) {
        atomicOr(Raw[1], t_1);
    }
    imageAtomicMax(Typed, 0, gl_LocalInvocationIndex);
    atomicAdd(arrived, 1u);
    memoryBarrierShared();
    barrier();
    imageStore(Typed, 1, uvec4(arrived));
}
