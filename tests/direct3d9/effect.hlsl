// An effect in Direct3D 9's style. `twin.hlsl` draws the same picture in today's HLSL.
//@ targets spirv metal glsl wgsl
//@ flags -HV 2015
//@ spirv flags -fvk-bind-globals 0 0 -fvk-s-shift 10000 all
//@ vs_5_0 Place
//@ ps_5_0 Shade
//@ draw 3
//@ Buffer<float2> v0: -1 -1  -1 3  3 -1
//@ Buffer<float2> v1: 0 1  0 -1  2 1
//@ ConstantBuffer b0: f32 1 0.5 0.25 1   2 0 0 0
//@ Texture2D<float4> t0: size=2x2  1 1 1 1  2 2 2 1  3 3 3 1  4 4 4 0
//@ SamplerState s0: filter=nearest
//@ Texture2D<float4> o0: size=2x2 -> ~0.001  2 1 0.5 0.5   4 2 1 1.5   6 3 1.5 0.5   0 0 0 0
//@ glsl snapshot

float4 Tint : register(c0) < string UIName = "Tint"; > = {1, 1, 1, 1};
float Gain : register(c1);

texture Picture < string ResourceName = "picture.dds"; >;
sampler2D Pictured : register(s0) = sampler_state {
    Texture = <Picture>;
    MagFilter = POINT;
};

struct Varyings {
    float4 position : POSITION;
    float2 uv : TEXCOORD0;
};

Varyings Place(float2 corner : POSITION, float2 uv : TEXCOORD0) {
    Varyings result = {float4(corner, 0, 1), uv};
    return result;
}

half4 Shade(float2 uv : TEXCOORD0, float2 pixel : VPOS, float facing : VFACE) : COLOR {
    float4 texel = tex2D(Pictured, uv);
    clip(texel.a - 0.5);
    Gain *= facing;
    return half4(texel.rgb * Tint.rgb * Gain, pixel.x);
}

technique Textured {
    pass Only {
        CullMode = None;
        VertexShader = compile vs_3_0 Place();
        PixelShader = compile ps_3_0 Shade();
    }
}
