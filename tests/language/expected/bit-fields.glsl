#version 460
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 1) in;

layout(std430, binding = 0) buffer Out_block { int Out[]; };

void main() {
    if (0u < uint(Out.length())) {
        Out[0] = 5;
    }
    if (1u < uint(Out.length())) {
        Out[1] = -1;
    }
    if (2u < uint(Out.length())) {
        Out[2] = 2;
    }
    if (3u < uint(Out.length())) {
        Out[3] = 4;
    }
    if (4u < uint(Out.length())) {
        Out[4] = 8;
    }
    if (5u < uint(Out.length())) {
        Out[5] = 3;
    }
    if (6u < uint(Out.length())) {
        Out[6] = 1;
    }
    if (7u < uint(Out.length())) {
        Out[7] = 93;
    }
}
