#include "scene.hlsli"

enum class Shape : uint { Square, Disc };

struct Sprite {
    float3 centre;
    float radius;
    float3 colour;
    Shape shape;
};

// Alone, this would have the binding of Sky.
StructuredBuffer<Sprite> sprites : register(t0);

struct Varyings {
    float4 position : SV_Position;
    float2 offset : OFFSET;
    float depth : DEPTH; // Without FOG nothing reads it, so it goes.
    nointerpolation float3 colour : COLOR;
    nointerpolation Shape shape : SHAPE;
};

Varyings vs(float2 corner : CORNER, uint instance : SV_InstanceID) {
    Sprite sprite = sprites[instance];
    Varyings it;
    it.position = float4(sprite.centre.xy + corner * sprite.radius, 0, 1);
    it.offset = corner;
    it.depth = sprite.centre.z;
    it.colour = sprite.colour;
    it.shape = sprite.shape;
    return it;
}

float4 ps(Varyings it) : SV_Target {
    if (it.shape == Shape::Disc && length(it.offset) > 1) {
        discard;
    }
#if FOG
    it.colour = lerp(it.colour, horizon, saturate(it.depth / fog_depth));
#endif
    return float4(it.colour, 1);
}
