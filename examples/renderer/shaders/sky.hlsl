#include "scene.hlsli"

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return float4(lerp(zenith, horizon, uv.y), 1);
}
