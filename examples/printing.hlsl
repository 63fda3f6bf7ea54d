// A kernel that prints.
//     hlslc run examples/printing.hlsl

[numthreads(2, 1, 1)]
void main(uint index : SV_DispatchThreadID) { printf("thread %u has %.1f", index, float2(index, 0.5)); }
