// hlslparser's own texture functions, and its constants that need no `static`.
//@ targets spirv metal glsl wgsl
//@ cs_6_2
//@ flags -dialect hlslparser -Gec
//@ spirv flags -fvk-s-shift 10000 all
//@ Texture2D<float4> t0: size=2x1  1 2 3 4  5 6 7 8
//@ SamplerState s0: filter=nearest

const float Gain = 1.5;
sampler2D Pictured : register(s0);
RWStructuredBuffer<float> Out : register(u1); //@ -> 2 1 9 7

[numthreads(1, 1, 1)]
void main() {
    Out[0] = tex2Dsize(Pictured).x;
    Out[1] = tex2Dsize(Pictured).y;
    Out[2] = tex2Dfetch(Pictured, int3(1, 0, 0)).y * Gain;
    Out[3] = tex2Dlod(Pictured, float4(0.25, 0.5, 0, 0), int2(1, 0)).z;
}
