// Written by hlslc.
// language: Metal 2.1
// entry: kernel main0
// threads: 1 x 1 x 1
// buffer(0) x 6: Grid, register(t0, space0)
// buffer(6): Out, register(u0, space0)
// buffer(7): buffer sizes

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

[[max_total_threads_per_threadgroup(1)]]
kernel void main0(
    const device uint* Grid_0 [[buffer(0)]],
    const device uint* Grid_1 [[buffer(1)]],
    const device uint* Grid_2 [[buffer(2)]],
    const device uint* Grid_3 [[buffer(3)]],
    const device uint* Grid_4 [[buffer(4)]],
    const device uint* Grid_5 [[buffer(5)]],
    device uint* Out [[buffer(6)]],
    constant uint* buffer_sizes [[buffer(7)]])
{
    array<const device uint*, 6> Grid = {Grid_0, Grid_1, Grid_2, Grid_3, Grid_4, Grid_5};
    constant uint* Grid_size = buffer_sizes + 0;
    uint Out_size = buffer_sizes[6];
    bool is_in_Out = 0u < Out_size / 4u;
    uint Out_value = is_in_Out ? Out[0] : 0u;
    uint t = Out_value * 3u + 2u;
    uint Grid_value = 0u < Grid_size[t] / 4u ? Grid[t][0] : 0u;
    if (is_in_Out) {
        Out[0] = Grid_value;
    }
    uint Grid_value_1 = 0u < Grid_size[Out_value] / 4u ? Grid[Out_value][0] : 0u;
    if (1u < Out_size / 4u) {
        Out[1] = Grid_value_1;
    }
}
