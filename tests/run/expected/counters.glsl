#version 460
// storage_block(0) Counted_block: register(u0)
// storage_block(2) Counted_counter_block: counter of register(u0)
// storage_block(1) Added_block: register(u1)
// storage_block(3) Added_counter_block: counter of register(u1)

layout(local_size_x = 1) in;

layout(std430, binding = 0) buffer Counted_block { uint Counted[]; };
layout(std430, binding = 2) buffer Counted_counter_block { uint Counted_counter; };
layout(std430, binding = 1) buffer Added_block { uint Added[]; };
layout(std430, binding = 3) buffer Added_counter_block { uint Added_counter; };

void main() {
    uint Counted_index = atomicAdd(Counted_counter, 1u);
    if (Counted_index < uint(Counted.length())) {
        Counted[Counted_index] = 7u;
    }
    uint Added_index = atomicAdd(Added_counter, 1u);
    if (Added_index < uint(Added.length())) {
        Added[Added_index] = 5u;
    }
    uint Counted_index_1 = atomicAdd(Counted_counter, 1u);
    if (Counted_index_1 < uint(Counted.length())) {
        Counted[Counted_index_1] = 8u;
    }
}
