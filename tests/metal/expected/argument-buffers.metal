// Written by hlslc.
// language: Metal 3.0
// entry: kernel main0
// threads: 2 x 1 x 1
// buffer(0)[0]: Scale, register(b0, space0)
// buffer(0)[1]: Nearest, register(s0, space0)
// buffer(0)[5]: Image, register(t3, space0)
// buffer(0)[6]: Many, register(t4, space0), an argument buffer of descriptors, size 1
// buffer(1): buffer sizes
// buffer(2)[0]: Out, register(u0, space2), size 0
// buffer(2)[1]: counter of Out, register(u0, space2)

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

struct Scale_1 {
    float scale;
};

template <typename T> struct Descriptor {
    T value;
};

struct main0_space0 {
    constant Scale_1* Scale;
    sampler Nearest;
    ulong unused_Unused[3];
    texture2d<float> Image;
    const device Descriptor<const device float*>* Many;
};

struct main0_space2 {
    device float* Out;
    device atomic_uint* Out_counter;
};

[[max_total_threads_per_threadgroup(2)]]
kernel void main0(
    constant main0_space0& space0 [[buffer(0)]],
    constant main0_space2& space2 [[buffer(2)]],
    uint lane [[thread_index_in_threadgroup]],
    constant uint* buffer_sizes [[buffer(1)]])
{
    constant Scale_1& Scale = *space0.Scale;
    sampler Nearest = space0.Nearest;
    texture2d<float> Image = space0.Image;
    const device Descriptor<const device float*>* Many = space0.Many;
    device float* Out = space2.Out;
    device atomic_uint* Out_counter = space2.Out_counter;
    constant uint* Many_size = buffer_sizes + buffer_sizes[1];
    uint Out_size = buffer_sizes[0];
    uint count = Out_size / 4u;
    atomic_fetch_add_explicit(Out_counter, 1u, memory_order_relaxed);
    float t = Scale.scale * Image.sample(Nearest, float2(float(lane) * 0.5 + 0.25, 0.5), level(0.0)).x + (0u < Many_size[lane] / 4u ? Many[lane].value[0] : 0.0);
    float t_1 = t + float(count);
    if (lane < Out_size / 4u) {
        Out[lane] = t_1;
    }
}
