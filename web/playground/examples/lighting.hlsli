#pragma once

static const float TAU = 6.2831853;
static const float3 SUN = float3(0.48, 0.64, 0.6);

// One light, a sky and a rim. Colours come and go in sRGB, roughly.
float3 shade(float3 albedo, float3 normal, float3 toEye, float roughness)
{
    float diffuse = saturate(dot(normal, SUN)) * 0.85 + 0.12 + 0.08 * normal.y;
    float gloss = pow(saturate(dot(normal, normalize(SUN + toEye))), exp2(9 - 8 * roughness));
    float rim = pow(1 - saturate(dot(normal, toEye)), 4);
    return sqrt(albedo * albedo * diffuse + gloss * (1 - roughness) + rim * 0.2);
}
