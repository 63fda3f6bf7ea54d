#version 460
// Written by hlslc.
// threads: 4 x 1 x 1
// storage_block(0) Signed_block: Signed, register(u0, space0)
// storage_block(2) Signed_counter_block: counter of Signed, register(u0, space0)
// storage_block(1) Raw_block: Raw, register(u1, space0)
// image(2) Typed: Typed, register(u2, space0)

layout(local_size_x = 4, local_size_y = 1, local_size_z = 1) in;

layout(std430, binding = 0) buffer Signed_block {
    int Signed[];
};

layout(std430, binding = 2) buffer Signed_counter_block {
    uint Signed_counter;
};

layout(std430, binding = 1) buffer Raw_block {
    uint Raw[];
};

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
