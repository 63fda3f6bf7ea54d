// Darkens the corners of a picture.
//     hlslc run -T ps_6_0 examples/vignette.hlsl --set scene=@photo.png --sampler smooth=linear --out result.png

Texture2D scene;
SamplerState smooth;

float4 main(float2 uv : TEXCOORD) : SV_Target
{
    float4 colour = scene.Sample(smooth, uv);
    return float4(colour.rgb * (1 - smoothstep(0.3, 0.8, distance(uv, 0.5))), colour.a);
}
