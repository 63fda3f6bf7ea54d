#version 460
// storage_block(1) Cells_block: register(u1)
// storage_block(2) Raw_block: register(u2)
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 1) in;

layout(std430, binding = 1) buffer Cells_block { uint Cells[]; };
layout(std430, binding = 2) buffer Raw_block { uint Raw[]; };
layout(std430, binding = 0) buffer Out_block { float Out[]; };
uint next = 0u;

void put(float value) {
    uint next_1 = next;
    next = next_1 + 1u;
    if (next_1 < uint(Out.length())) {
        Out[next_1] = value;
    }
}

void main() {
    bool t = 0u < uint(Cells.length()) / 1u;
    float old = 0.0;
    if (t) {
        uint Cells_value = atomicExchange(Cells[0], 0x40200000u);
        old = uintBitsToFloat(Cells_value);
    }
    put(old);
    float old_1 = 0.0;
    if (t) {
        uint Cells_value = atomicCompSwap(Cells[0], 0x40200000u, 0x40600000u);
        old_1 = uintBitsToFloat(Cells_value);
    }
    put(old_1);
    if (t) {
        atomicCompSwap(Cells[0], 0x40600000u, 0x40900000u);
    }
    if (t) {
        atomicCompSwap(Cells[0], 0x40600000u, 0x40b00000u);
    }
    bool t_1 = 0u < ((uint(Raw.length()) * 4u) & 0xfffffffcu);
    float old_2 = 0.0;
    if (t_1) {
        uint Raw_value = atomicExchange(Raw[0], 0x40200000u);
        old_2 = uintBitsToFloat(Raw_value);
    }
    put(old_2);
    float old_3 = 0.0;
    if (t_1) {
        uint Raw_value = atomicCompSwap(Raw[0], 0x40200000u, 0x40600000u);
        old_3 = uintBitsToFloat(Raw_value);
    }
    put(old_3);
    if (t_1) {
        atomicCompSwap(Raw[0], 0x40600000u, 0x40900000u);
    }
    if (t_1) {
        atomicCompSwap(Raw[0], 0x40600000u, 0x40b00000u);
    }
}
