// Written by hlslc.
// language: Metal 2.1
// entry: kernel main0
// threads: 2 x 1 x 1
// buffer(0): Out, register(u0, space0)
// buffer(1): buffer sizes

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

#line 15 "variables.hlsl"
static float twice(float given) {
#line 17 "variables.hlsl"
    return given * 2.0;
}

[[max_total_threads_per_threadgroup(2)]]
#line 21 "variables.hlsl"
kernel void main0(
    device float* Out [[buffer(0)]],
    uint lane [[thread_index_in_threadgroup]],
    constant uint* buffer_sizes [[buffer(1)]])
{
    threadgroup float shared_total;
    uint Out_size = buffer_sizes[0];
#line 22 "variables.hlsl"
    array<float, 40> table = array<float, 40>{};
#line 23 "variables.hlsl"
    table[lane] = 5.0;
#line 24 "variables.hlsl"
    table[1] = 6.0;
#line 26 "variables.hlsl"
    float rest = twice(table[lane]);
#line 27 "variables.hlsl"
    float inner = 0.0;
#line 27 "variables.hlsl"
    for (uint step_ = 0u; step_ <= lane; step_++) {
#line 27 "variables.hlsl"
        inner += 1.0;
    }
#line 31 "variables.hlsl"
    shared_total = 1.0;
#line 32 "variables.hlsl"
    float t = inner + abs(rest) + shared_total;
#line 32 "variables.hlsl"
    if (lane < Out_size / 4u) {
#line 32 "variables.hlsl"
        Out[lane] = t;
    }
}
