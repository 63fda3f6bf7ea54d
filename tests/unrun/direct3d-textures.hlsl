// What only Direct3D has, so that no Vulkan driver can run it.
//@ targets dxil
//@ ps_6_7
//@ has writeSamplerFeedback(i32 174,
//@ has writeSamplerFeedbackBias(i32 175, ... float 1.500000e+00
//@ has writeSamplerFeedbackLevel(i32 176, ... float 2.000000e+00)
//@ has writeSamplerFeedbackGrad(i32 177, ... float 2.500000e-01, ... float 5.000000e-01
//@ has textureGatherRaw.i32(i32 223,
//@ has textureLoad.f32(i32 66, ... i32 2, i32 3, i32 4
//@ has textureGatherCmp.f32(i32 74, ... i32 0, i32 0, i32 1, float 1.000000e+00)
//@ has textureGatherCmp.f32(i32 74, ... i32 0, i32 0, i32 2, float 2.000000e+00)
//@ has textureGatherCmp.f32(i32 74, ... i32 0, i32 0, i32 3, float 3.000000e+00)
//@ has textureGatherCmp.f32(i32 74, ... i32 4, i32 4, i32 1, float 4.000000e+00)
//@ has textureGatherCmp.f32(i32 74, ... i32 4, i32 4, i32 2, float 5.000000e+00)
//@ has textureGatherCmp.f32(i32 74, ... i32 4, i32 4, i32 3, float 6.000000e+00)

FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> Feedback;
RWTexture2DMS<float4, 4> Samples;
Texture2D<float4> Colours;
Texture2D<uint> Words;
SamplerState State;
SamplerComparisonState Nearer;

float4 main(float2 uv : UV) : SV_Target {
    Feedback.WriteSamplerFeedback(Colours, State, uv);
    Feedback.WriteSamplerFeedbackBias(Colours, State, uv, 1.5);
    Feedback.WriteSamplerFeedbackLevel(Colours, State, uv, 2);
    Feedback.WriteSamplerFeedbackGrad(Colours, State, uv, 0.25, 0.5);
    return Words.GatherRaw(State, uv) + Samples.Load(int2(3, 4), 2)
        + Colours.GatherCmpGreen(Nearer, uv, 1) + Colours.GatherCmpGreen(Nearer, uv, 4, 1, 2, 3, 4)
        + Colours.GatherCmpBlue(Nearer, uv, 2) + Colours.GatherCmpBlue(Nearer, uv, 5, 1, 2, 3, 4)
        + Colours.GatherCmpAlpha(Nearer, uv, 3) + Colours.GatherCmpAlpha(Nearer, uv, 6, 1, 2, 3, 4);
}
