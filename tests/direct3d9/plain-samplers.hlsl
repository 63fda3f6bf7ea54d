// A plain `sampler` takes its shape from the calls that are reached, through parameters and locals.
//@ targets spirv metal glsl wgsl
//@ flags -Gec
//@ spirv flags -fvk-s-shift 10000 all
//@ Texture2D<float4> t0: size=2x1  1 2 3 4  5 6 7 8
//@ SamplerState s0: filter=nearest
//@ snapshot

//@ Texture2D<float4> t1: size=1x1  0 0 0 0
texture2D Picture : register(t1);
sampler Pictured : register(s0) = sampler_state { Texture = <Picture>; };
RWStructuredBuffer<float> Out : register(u1); //@ -> 5 6 7 8 12 14

float4 fetch(sampler s, float2 uv) {
    sampler same = s;
    return tex2Dlod(same, float4(uv, 0, 0));
}
float4 unused(sampler s, float3 direction) { return texCUBE(Pictured, direction) + texCUBE(s, direction); }

float4 shade(uniform int n) : COLOR { return n; }
PixelShader Choices[2] = { compile ps_2_0 shade(1), compile ps_2_0 shade(2) };

[numthreads(1, 1, 1)]
void main() {
    float2 low, high;
    float4(low, high) = fetch(Pictured, float2(0.75, 0.5));
    float4(Out[0], Out[1], Out[2], Out[3]) = float4(low, high);
    float2(low.x, low.y) += high;
    Out[4] = low.x;
    Out[5] = low.y;
}
