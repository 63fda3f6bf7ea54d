#version 460
// storage_block(3) In_block: register(t0)
// storage_block(4) Whole_block: register(t1)
// storage_block(0) Out_block: register(u0)
// storage_block(1) Tests_block: register(u1)
// storage_block(2) Narrow_block: register(u2)

layout(local_size_x = 1) in;

layout(std430, binding = 3) readonly buffer In_block { double In[]; };
layout(std430, binding = 4) readonly buffer Whole_block { int Whole[]; };
layout(std430, binding = 0) buffer Out_block { double Out[]; };
layout(std430, binding = 1) buffer Tests_block { int Tests[]; };
layout(std430, binding = 2) buffer Narrow_block { float Narrow[]; };

double load_In(uint index) {
    return index < uint(In.length()) ? In[index] : 0.0lf;
}

void store_Out(uint index, double value) {
    if (index < uint(Out.length())) {
        Out[index] = value;
    }
}

void store_Tests(uint index, int value) {
    if (index < uint(Tests.length())) {
        Tests[index] = value;
    }
}

void main() {
    double a = load_In(0u);
    double b = load_In(1u);
    store_Out(0u, a + b);
    store_Out(1u, a - b);
    store_Out(2u, a / b);
    store_Out(3u, -b);
    store_Out(4u, abs(b));
    store_Out(5u, min(a, b));
    store_Out(6u, max(a, b));
    store_Out(7u, clamp(a, 0.0lf, 1.0lf));
    int Whole_value = 0u < uint(Whole.length()) ? Whole[0] : 0;
    store_Out(8u, double(Whole_value));
    store_Out(9u, double(uint(Whole_value)));
    store_Out(10u, double((1u < uint(Whole.length()) ? Whole[1] : 0) > 0));
    store_Out(11u, Whole_value < 0 ? b : a);
    float a_1 = float(a);
    if (0u < uint(Narrow.length())) {
        Narrow[0] = a_1;
    }
    store_Out(12u, double(a_1));
    store_Tests(0u, int(a == b));
    store_Tests(1u, int(a != b));
    store_Tests(2u, int(a < b));
    store_Tests(3u, int(a > b));
    store_Tests(4u, int(a <= b));
    store_Tests(5u, int(a >= b));
    store_Tests(6u, int(bool(b)));
    store_Tests(7u, int(b));
    store_Tests(8u, int(uint(a)));
    double In_value = load_In(2u);
    store_Tests(9u, int(In_value + 100000.0lf > In_value));
}
