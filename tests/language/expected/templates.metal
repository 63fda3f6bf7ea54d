// Written by hlslc.
// language: Metal 2.1
// entry: kernel main0
// threads: 1 x 1 x 1
// buffer(0): Out, register(u0, space0)
// buffer(1): buffer sizes

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

struct Pair {
    float a;
    float b;
};

static int get() {
    return 1;
}

static int get_1() {
    return 2;
}

static Pair operator_(thread Pair& self, Pair other) {
    return Pair{self.a + other.a, self.b + other.b};
}

static int to_int(float x) {
    return (as_type<uint>(x) & 0x7fffffffu) > 0x7f800000u ? 0 : x >= 2147483600.0 ? 2147483647 : int(precise::clamp(x, -2147483600.0, 2147483500.0));
}

static int second(thread Pair& self) {
    return to_int(self.b);
}

[[max_total_threads_per_threadgroup(1)]]
kernel void main0(
    device int* Out [[buffer(0)]],
    constant uint* buffer_sizes [[buffer(1)]])
{
    uint Out_size = buffer_sizes[0];
    if (0u < Out_size / 4u) {
        Out[0] = 120;
    }
    int get_result = get();
    if (1u < Out_size / 4u) {
        Out[1] = get_result;
    }
    int get_result_1 = get_1();
    if (2u < Out_size / 4u) {
        Out[2] = get_result_1;
    }
    Pair t = Pair{3.0, 5.5};
    Pair t_1 = t;
    int to_int_result = to_int(operator_(t, Pair{4.0, 6.0}).a);
    if (3u < Out_size / 4u) {
        Out[3] = to_int_result;
    }
    Pair operator_result = operator_(t_1, Pair{4.0, 6.0});
    int second_result = second(operator_result);
    if (4u < Out_size / 4u) {
        Out[4] = second_result;
    }
    if (5u < Out_size / 4u) {
        Out[5] = 3;
    }
}
