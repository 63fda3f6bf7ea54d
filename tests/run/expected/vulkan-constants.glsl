#version 460
// uniform_block(0) push: push, push constants
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 1) in;

layout(std140, binding = 0) uniform push {
    uint count;
    float weight;
} push_data;

layout(std430, binding = 0) buffer Out_block { float Out[]; };

#ifndef SPEC_CONSTANT_1
#define SPEC_CONSTANT_1 1.0
#endif
const float factor = float(SPEC_CONSTANT_1);

#ifndef SPEC_CONSTANT_2
#define SPEC_CONSTANT_2 -3
#endif
const int untouched = int(SPEC_CONSTANT_2);

#ifndef SPEC_CONSTANT_7
#define SPEC_CONSTANT_7 false
#endif
const bool enabled = bool(SPEC_CONSTANT_7);

void store_Out(uint index, float value) {
    if (index < uint(Out.length())) {
        Out[index] = value;
    }
}

void main() {
    store_Out(0u, float(push_data.count) * push_data.weight);
    store_Out(1u, factor);
    store_Out(2u, float(untouched));
    store_Out(3u, float(enabled));
}
