// The buffers of a heap or an unbounded array have their sizes in a table of their own.
//@ targets metal
//@ cs_6_6
StructuredBuffer<uint> First : register(t0);  //@ 1 2 3
StructuredBuffer<uint> Many[] : register(t1); //@ 4 | 5 6
RWStructuredBuffer<uint> Out : register(u0);  //@ -> 3 2 6 0 0

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    StructuredBuffer<uint> first = ResourceDescriptorHeap[zero];
    uint count, stride;
    first.GetDimensions(count, stride), Out[0] = count;
    Many[zero + 1].GetDimensions(count, stride), Out[1] = count;
    Out[2] = Many[zero + 1][1], Out[3] = Many[zero][1], Out[4] = first[3];
}
