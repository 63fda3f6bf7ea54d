#version 460
// storage_block(1) Tables_0_block: Tables[0], register(t0)
// storage_block(2) Tables_1_block: Tables[1], register(t0)
// storage_block(3) Which_block: register(t4)
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 2) in;

layout(std430, binding = 1) readonly buffer Tables_0_block { uint Tables_0[]; };
layout(std430, binding = 2) readonly buffer Tables_1_block { uint Tables_1[]; };
layout(std430, binding = 3) readonly buffer Which_block { uint Which[]; };
layout(std430, binding = 0) buffer Out_block { uint Out[]; };

void main() {
    uint Tables_value;
    switch (bool(0u < uint(Which.length()) ? Which[0] : 0u) ? 1u : 0u) {
    case 0u: {
        Tables_value = 0u < uint(Tables_0.length()) ? Tables_0[0] : 0u;
        break;
    }
    default: {
        Tables_value = 0u < uint(Tables_1.length()) ? Tables_1[0] : 0u;
        break;
    }
    }
    if (gl_LocalInvocationIndex < uint(Out.length())) {
        Out[gl_LocalInvocationIndex] = Tables_value;
    }
}
