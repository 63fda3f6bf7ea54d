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

template <typename T> struct Descriptor {
    T value;
};

static void store_ResourceDescriptorHeap_uint(uint index, uint at, uint value, const device Descriptor<device char*>* ResourceDescriptorHeap_1, constant uint* ResourceDescriptorHeap_size) {
    if (ResourceDescriptorHeap_size[index] >= 4u && at <= ResourceDescriptorHeap_size[index] - 4u) {
        *(device uint*)(ResourceDescriptorHeap_1[index].value + at) = value;
    }
}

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
    store_ResourceDescriptorHeap_uint(1u, lane * 4u, (lane < ResourceDescriptorHeap_size_1[0] / 4u ? ResourceDescriptorHeap[0].value[lane] : 0u) * 2u, ResourceDescriptorHeap_1, ResourceDescriptorHeap_size);
}
