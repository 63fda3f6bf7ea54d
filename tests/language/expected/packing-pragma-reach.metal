// Written by hlslc.
// language: Metal 2.1
// entry: kernel main0
// threads: 1 x 1 x 1
// buffer(0): Block, register(b0, space0)
// buffer(1): Out, register(u0, space0)
// buffer(2): buffer sizes

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

struct Block_packed {
    float4x4 rows;
    array<float4x4, 2> columns;
};

[[max_total_threads_per_threadgroup(1)]]
kernel void main0(
    constant Block_packed& Block [[buffer(0)]],
    device float* Out [[buffer(1)]],
    constant uint* buffer_sizes [[buffer(2)]])
{
    uint Out_size = buffer_sizes[1];
    if (0u < Out_size / 4u) {
        Out[0] = Block.rows[0].y;
    }
    if (1u < Out_size / 4u) {
        Out[1] = Block.columns[0][1].x;
    }
}
