// Written by hlslc.
// language: Metal 3.0
// entry: kernel main0
// threads: 2 x 1 x 1
// buffer(0): ResourceDescriptorHeap, an argument buffer of descriptors
// buffer(1): buffer sizes

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

static void store_uint(device char* buffer, uint size, uint at, uint value) {
    if (size >= 4 && at <= size - 4) return void(*(device uint*)(buffer + at) = value);
}

template <typename T> struct Descriptor {
    T value;
};

[[max_total_threads_per_threadgroup(2)]]
kernel void main0(
    const device void* resource_heap [[buffer(0)]],
    uint lane [[thread_index_in_threadgroup]],
    constant uint* buffer_sizes [[buffer(1)]])
{
    const device Descriptor<device uint*>* ResourceDescriptorHeap = (const device Descriptor<device uint*>*)resource_heap;
    const device Descriptor<device char*>* ResourceDescriptorHeap_1 = (const device Descriptor<device char*>*)resource_heap;
    constant uint* ResourceDescriptorHeap_size_1 = buffer_sizes + buffer_sizes[0];
    constant uint* ResourceDescriptorHeap_size = buffer_sizes + buffer_sizes[0];
    store_uint(ResourceDescriptorHeap_1[1].value, ResourceDescriptorHeap_size[1], lane * 4u, (lane < ResourceDescriptorHeap_size_1[0] / 4u ? ResourceDescriptorHeap[0].value[lane] : 0u) * 2u);
}
