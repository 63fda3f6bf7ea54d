#define SIGNATURE "CBV(b0), DescriptorTable(SRV(t1), UAV(u3)), DescriptorTable(Sampler(s2))"
#define EMPTY ""

struct Inner { float first; };
cbuffer Scene : register(b0) { float lead; float3 packed; float list[2]; Inner inner; float after; float2x3 turn; };
Texture2D picture : register(t1);
Texture2D idle : register(t0);
SamplerState blend : register(s2);
RWTexture2D<float4> image : register(u3);

float4 main(float4 at : SV_Position, float2 uv : UV, float shade : SHADE, float3 spare : SPARE, float last : LAST) : SV_Target {
    float4 colour = picture.Sample(blend, uv);
    if (shade > lead)
        image[uint2(at.xy)] = colour;
    return min(colour, last) * at.w * (packed.x + list[1] + inner.first + after + turn[1][0]);
}

float4 other() : SV_Target { return 0; }
