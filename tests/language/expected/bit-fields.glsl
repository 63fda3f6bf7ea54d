#version 460
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 1) in;

layout(std430, binding = 0) buffer Out_block { int Out[]; };

void store_Out(uint index, int value) {
    if (index < uint(Out.length())) {
        Out[index] = value;
    }
}

void main() {
    store_Out(0u, 5);
    store_Out(1u, -1);
    store_Out(2u, 2);
    store_Out(3u, 4);
    store_Out(4u, 8);
    store_Out(5u, 3);
    store_Out(6u, 1);
    store_Out(7u, 93);
}
