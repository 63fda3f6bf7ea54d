// A computed index chooses among render targets.
//@ targets dxil
//@ ps_6_0
//@ has @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %
//@ has @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 0, float %
//@ lacks i32 5, i32 0, i32 %
//@ snapshot
void main(nointerpolation uint index : INDEX, float level : LEVEL, out float targets[2] : SV_Target) {
    targets[0] = 0;
    targets[1] = 0;
    targets[index] = level;
}
