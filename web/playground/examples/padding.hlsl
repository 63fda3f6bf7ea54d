// These lie differently for SPIR-V, unless it has -fvk-use-dx-layout.

struct Particle
{
    float3 position;
    float3 velocity;
    float2 age;
};

cbuffer Settings : register(b0)
{
    float step;
    float3 gravity;
    float2 bounds;
    float3 wind;
    float weights[3];
    float drag;
    float3x3 rotation;
};

RWStructuredBuffer<Particle> particles : register(u1);

[numthreads(4, 1, 1)]
void main(uint index : SV_DispatchThreadID)
{
    Particle it = particles[index];
    float3 gust = mul(rotation, wind) * weights[index % 3];
    it.velocity += (gravity + gust - drag * it.velocity) * step;
    it.position += it.velocity * step;
    it.position = clamp(it.position, bounds.x, bounds.y);
    it.age += step;
    particles[index] = it;
}
