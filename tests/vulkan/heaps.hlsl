// The heap is one unbounded array, here on the binding of u0.
//@ targets spirv metal
//@ cs_6_6
//@ spirv flags -fvk-bind-resource-heap 20000 0
//@ RWStructuredBuffer<uint> u0: 3 4 | 0 0 -> 3 4 | 6 8
//@ metal snapshot

[numthreads(2, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    RWStructuredBuffer<uint> from = ResourceDescriptorHeap[0];
    RWByteAddressBuffer to = ResourceDescriptorHeap[1];
    to.Store(lane * 4, from[lane] * 2);
}
