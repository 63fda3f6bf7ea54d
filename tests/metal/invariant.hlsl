//@ targets metal
//@ vs_6_0
//@ flags -msl-entrypoint-name=depth_pass
//@ has [[position, invariant]]
//@ has compile with: -fpreserve-invariance
//@ has vertex depth_pass_out depth_pass(
float4x4 toClip;

float4 main(float4 at : POSITION) : SV_Position {
    precise float4 clip = mul(toClip, at);
    return clip;
}
