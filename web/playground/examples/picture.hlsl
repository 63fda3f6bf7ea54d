// A compute shader that paints. `--save` among the options below shows a texture.

RWTexture2D<float4> picture;

[numthreads(8, 8, 1)]
void main(uint2 texel : SV_DispatchThreadID)
{
    float2 at = (texel + 0.5) / 32 - 1;
    float rings = 0.5 + 0.5 * cos(18 * length(at) + 3 * atan2(at.y, at.x));
    picture[texel] = float4(lerp(float3(0.2, 0.2, 0.6), float3(1, 0.5, 0.5), rings), 1);
}
