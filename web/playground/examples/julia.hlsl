// A pixel shader alone fills the picture.
// The preview sets `time` and `resolution`.

float2 resolution;
float time;
float zoom;
int rounds;
float3 tint;

float4 main(float2 uv : TEXCOORD) : SV_Target
{
    float2 z = (uv - 0.5) * resolution / resolution.y * 2.4 / zoom;
    float2 c = 0.7885 * float2(cos(2.9 + 0.1 * time), sin(2.9 + 0.1 * time));

    for (int round = 0; round < rounds; round++)
    {
        z = float2(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
        if (dot(z, z) > 64)
        {
            float escape = round + 3 - log2(log2(dot(z, z)));
            float depth = sqrt(max(0, escape) / rounds);
            float3 hue = 0.7 + 0.6 * cos(6.283 * (depth - tint));
            return float4(depth * hue, 1);
        }
    }
    return float4(0, 0, 0, 1);
}
