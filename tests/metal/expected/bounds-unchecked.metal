// Written by hlslc.
// language: Metal 2.1
// entry: kernel main0
// threads: 1 x 1 x 1
// buffer(0): Words, register(u1, space0)
// buffer(1): Out, register(u0, space0)
// texture(0): Picture, register(t0, space0)

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

[[max_total_threads_per_threadgroup(1)]]
kernel void main0(
    texture2d<uint> Picture [[texture(0)]],
    device char* Words [[buffer(0)]],
    device uint* Out [[buffer(1)]],
    uint lane [[thread_index_in_threadgroup]])
{
    Out[lane] = Picture.read(uint2(*(device uint*)(Words + 0u)) * uint2(1u, 0u)).x;
    *(device packed_uint2*)(Words + 8u) = uint2(*(device packed_uint2*)(Words + 0u));
}
