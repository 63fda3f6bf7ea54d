#version 460
// storage_block(1) In_block: register(t0)
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 3) in;

layout(std430, binding = 1) readonly buffer In_block { uint In[]; };
layout(std430, binding = 0) buffer Out_block { uint Out[]; };

void main() {
    uint i = 0u;
    uint sum = 0u;
    uint sum_1;
    while (true) {
        uint i_1 = i + 1u;
        uint sum_2 = sum + i_1;
        uint sum_3 = i_1 % 2u == 0u ? sum : sum_2;
        if (!(i_1 < (gl_LocalInvocationIndex < uint(In.length()) ? In[gl_LocalInvocationIndex] : 0u))) {
            sum_1 = sum_3;
            break;
        }
        i = i_1;
        sum = sum_3;
    }
    if (gl_LocalInvocationIndex < uint(Out.length())) {
        Out[gl_LocalInvocationIndex] = sum_1;
    }
}
