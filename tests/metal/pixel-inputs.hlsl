//@ targets metal
//@ ps_6_0
//@ has weights_1.interpolate_at_centroid()
//@ has get_sample_position(sample_id)
//@ has sample_positions
//@ lacks depth(any)
//@ snapshot
Texture2DMS<float> Many;

[earlydepthstencil]
float4 main(sample float4 at : SV_Position, float2 weights[2] : WEIGHT, float2x2 turn : TURN, uint which : WHICH,
            out float depth : SV_Depth) : SV_Target {
    depth = at.z;
    float2 sum = EvaluateAttributeCentroid(weights[1]) + EvaluateAttributeAtSample(weights[which], which + 1);
    return float4(sum + Many.GetSamplePosition(which) + at.xy, EvaluateAttributeSnapped(turn, 1)[1]);
}
