#version 460
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 1) in;

layout(std430, binding = 0) buffer Out_block { int Out[]; };
int Count = 0;

int next() {
    int Count_1 = Count + 1;
    Count = Count_1;
    return Count_1;
}

int digits(int tens, int ones) {
    return ones + tens * 10;
}

void store_Out(uint index, int value) {
    if (index < uint(Out.length())) {
        Out[index] = value;
    }
}

int dot_int2(ivec2 a, ivec2 b) {
    ivec2 t = a * b;
    return t.x + t.y;
}

void main() {
    int next_result = next();
    int next_result_1 = next();
    store_Out(0u, digits(next_result, next_result_1));
    int next_result_2 = next();
    int next_result_3 = next();
    store_Out(1u, next_result_2 * 10 + next_result_3);
    int next_result_4 = next();
    int next_result_5 = next();
    store_Out(2u, dot_int2(ivec2(next_result_4, next_result_5), ivec2(10, 1)));
}
