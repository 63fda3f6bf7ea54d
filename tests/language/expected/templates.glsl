#version 460
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 1) in;

layout(std430, binding = 0) buffer Out_block { int Out[]; };

struct Pair {
    float a;
    float b;
};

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
    if (0u < uint(Out.length())) {
        Out[0] = 120;
    }
    int get_result = get();
    if (1u < uint(Out.length())) {
        Out[1] = get_result;
    }
    int get_result_1 = get_1();
    if (2u < uint(Out.length())) {
        Out[2] = get_result_1;
    }
    Pair t = Pair(3.0, 5.5);
    Pair t_1 = t;
    int to_int_result = to_int(operator(t, Pair(4.0, 6.0)).a);
    if (3u < uint(Out.length())) {
        Out[3] = to_int_result;
    }
    Pair operator_result = operator(t_1, Pair(4.0, 6.0));
    int second_result = second(operator_result);
    if (4u < uint(Out.length())) {
        Out[4] = second_result;
    }
    if (5u < uint(Out.length())) {
        Out[5] = 3;
    }
}
