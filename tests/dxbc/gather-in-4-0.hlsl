//@ targets dxbc
//@ ps_4_0
SamplerState state;
Texture2D<float> image;

float4 main(float2 uv : UV) : SV_Target {
    return image.Gather(state, uv); // error: H0510 needs shader model 4.1
}
