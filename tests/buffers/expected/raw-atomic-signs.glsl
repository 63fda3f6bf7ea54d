#version 460
// storage_block(0) Words_block: register(u0)

layout(local_size_x = 1) in;

layout(std430, binding = 0) buffer Words_block { uint Words[]; };

void main() {
    if (0u < ((uint(Words.length()) * 4u) & 0xfffffffcu)) {
        atomicMax(Words[0], 5u);
    }
    if (4u < ((uint(Words.length()) * 4u) & 0xfffffffcu)) {
        uint Words_value = 0u;
        while (true) {
            uint Words_value_1 = atomicCompSwap(Words[1], Words_value, uint(max(int(Words_value), -1)));
            if (Words_value_1 == Words_value) {
                break;
            }
            Words_value = Words_value_1;
        }
    }
    if (8u < ((uint(Words.length()) * 4u) & 0xfffffffcu)) {
        uint Words_value = 0u;
        while (true) {
            uint Words_value_1 = atomicCompSwap(Words[2], Words_value, uint(max(int(Words_value), 5)));
            if (Words_value_1 == Words_value) {
                break;
            }
            Words_value = Words_value_1;
        }
    }
}
