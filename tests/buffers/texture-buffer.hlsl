//@ targets spirv dxil dxbc metal
//@ spirv flags -fvk-use-dx-layout
//@ dxil cannot-run a texture buffer is bound as a typed one
//@ dxbc cannot-run a texture buffer is bound as a typed one
//@ dxbc metal snapshot
tbuffer Table : register(t0) { float first; int rest[2]; }; //@ f32 1.5 0 0 0  i32 4 0 0 0  5 0 0 0
//@ dxil has @dx.op.bufferLoad.i32
//@ dxbc has ld_indexable(buffer)
RWStructuredBuffer<float> Out : register(u0); //@ 1 0 -> 1.5 5

[numthreads(1, 1, 1)]
void main() {
    Out[1] = rest[uint(Out[0])];
    Out[0] = first;
}
