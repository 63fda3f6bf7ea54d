#version 460
// storage_block(1) First_block: register(t0)
// storage_block(2) Second_block: register(t1)
// storage_block(3) Third_block: register(t2)
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 1) in;

layout(std430, binding = 1) readonly buffer First_block { int First[]; };
layout(std430, binding = 2) readonly buffer Second_block { int Second[]; };
layout(std430, binding = 3) readonly buffer Third_block { int Third[]; };
layout(std430, binding = 0) buffer Out_block { int Out[]; };

void main() {
    int First_value = 0u < uint(First.length()) ? First[0] : 0;
    int First_value_1 = First_value;
    if (!(First_value > 50)) {
        int sum = First_value + (0u < uint(Second.length()) ? Second[0] : 0);
        First_value_1 = sum > 50 ? sum : sum + (0u < uint(Third.length()) ? Third[0] : 0);
    }
    if (0u < uint(Out.length())) {
        Out[0] = First_value_1;
    }
    int sum = First_value + (0u < uint(Second.length()) ? Second[0] : 0);
    int sum_1 = sum + (0u < uint(Third.length()) ? Third[0] : 0);
    if (1u < uint(Out.length())) {
        Out[1] = sum_1;
    }
}
