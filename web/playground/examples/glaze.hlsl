// Click a line to mark its output, and hover over a name.
#include "lighting.hlsli"

cbuffer Frame : register(b0)
{
    float4x4 viewProjection;
    float4x4 world;
    float3 eye;
    float time;
};

cbuffer Material : register(b1)
{
    float3 colour;
    float3 stripeColour;
    float stripes;
    float roughness;
};

struct Varyings
{
    float4 clip : SV_Position;
    float3 position : POSITION;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD;
};

float4 pixel(Varyings input) : SV_Target
{
    float turns = input.uv.x * round(stripes) + input.uv.y * 2;
    float stripe = smoothstep(-0.05, 0.05, sin(TAU * turns + time));
    float3 albedo = lerp(colour, stripeColour, stripe);
    float3 normal = normalize(input.normal);
    float3 toEye = normalize(eye - input.position);
    return float4(shade(albedo, normal, toEye, roughness), 1);
}

Varyings vertex(float3 position : POSITION, float3 normal : NORMAL,
                float2 uv : TEXCOORD)
{
    Varyings result;
    result.position = mul(world, float4(position, 1)).xyz;
    result.clip = mul(viewProjection, float4(result.position, 1));
    result.normal = mul((float3x3)world, normal);
    result.uv = uv;
    return result;
}
