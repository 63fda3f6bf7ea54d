#version 460
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 1) in;

layout(std430, binding = 0) buffer Out_block { int Out[]; };

struct Pair {
    float a;
    float b;
};

void store_Out(uint index, int value) {
    if (index < uint(Out.length())) {
        Out[index] = value;
    }
}

int get() {
    return 1;
}

int get_1() {
    return 2;
}

Pair operator(Pair self, Pair other) {
    return Pair(self.a + other.a, self.b + other.b);
}

int to_int(float x) {
    return (floatBitsToUint(x) & 0x7fffffffu) > 0x7f800000u ? 0 : x >= 2147483600.0 ? 2147483647 : int(clamp(x, -2147483600.0, 2147483500.0));
}

int second(Pair self) {
    return to_int(self.b);
}

void main() {
    store_Out(0u, 120);
    store_Out(1u, get());
    store_Out(2u, get_1());
    Pair t = Pair(3.0, 5.5);
    Pair t_1 = t;
    store_Out(3u, to_int(operator(t, Pair(4.0, 6.0)).a));
    Pair operator_result = operator(t_1, Pair(4.0, 6.0));
    store_Out(4u, second(operator_result));
    store_Out(5u, 3);
}
