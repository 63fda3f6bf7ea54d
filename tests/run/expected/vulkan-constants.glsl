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

void main() {
    float t = float(push_data.count) * push_data.weight;
    if (0u < uint(Out.length())) {
        Out[0] = t;
    }
    if (1u < uint(Out.length())) {
        Out[1] = factor;
    }
    float t_1 = float(untouched);
    if (2u < uint(Out.length())) {
        Out[2] = t_1;
    }
    float t_2 = float(enabled);
    if (3u < uint(Out.length())) {
        Out[3] = t_2;
    }
}
