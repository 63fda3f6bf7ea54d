// Each register's number is an index of its heap.
//@ targets spirv
//@ cs_6_6
//@ flags -fspv-use-descriptor-heap
//@ has BuiltIn ResourceHeapEXT
//@ has BuiltIn SamplerHeapEXT
//@ lacks Binding
//@ StructuredBuffer<float> t0: 3 4
//@ Texture2D<float> t1: size=2x1 10 20
//@ Buffer<float> t2: 100 200
//@ ConstantBuffer<float> b3: 2
//@ RWStructuredBuffer<float> u4: -> 121 223
//@ RWTexture2D<float> u5: size=2x1 -> 3 4
//@ SamplerState s1: filter=linear
//@ snapshot
struct Scale { float by; };

[numthreads(2, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    StructuredBuffer<float> from = ResourceDescriptorHeap[0];
    Texture2D<float> picture = ResourceDescriptorHeap[1];
    Buffer<float> texels = ResourceDescriptorHeap[2];
    ConstantBuffer<Scale> scale = ResourceDescriptorHeap[3];
    RWStructuredBuffer<float> to = ResourceDescriptorHeap[4];
    RWTexture2D<float> copy = ResourceDescriptorHeap[5];
    SamplerState blend = SamplerDescriptorHeap[1];
    to[lane] = from[lane] * scale.by + picture.SampleLevel(blend, 0.5, 0) + texels[lane];
    copy[uint2(lane, 0)] = from[lane];
}
