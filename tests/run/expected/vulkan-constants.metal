// Written by hlslc.
// language: Metal 2.1
// entry: kernel main0
// threads: 1 x 1 x 1
// buffer(0): push, push constants
// buffer(1): Out, register(u0, space0)
// buffer(2): buffer sizes

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

constant float factor_given [[function_constant(1)]];
constant float factor = is_function_constant_defined(factor_given) ? factor_given : 1.0;

constant int untouched_given [[function_constant(2)]];
constant int untouched = is_function_constant_defined(untouched_given) ? untouched_given : -3;

constant bool enabled_given [[function_constant(7)]];
constant bool enabled = is_function_constant_defined(enabled_given) ? enabled_given : false;

struct Push {
    uint count;
    float weight;
};

[[max_total_threads_per_threadgroup(1)]]
kernel void main0(
    constant Push& push [[buffer(0)]],
    device float* Out [[buffer(1)]],
    constant uint* buffer_sizes [[buffer(2)]])
{
    uint Out_size = buffer_sizes[1];
    float t = float(push.count) * push.weight;
    if (0u < Out_size / 4u) {
        Out[0] = t;
    }
    if (1u < Out_size / 4u) {
        Out[1] = factor;
    }
    float t_1 = float(untouched);
    if (2u < Out_size / 4u) {
        Out[2] = t_1;
    }
    float t_2 = float(enabled);
    if (3u < Out_size / 4u) {
        Out[3] = t_2;
    }
}
