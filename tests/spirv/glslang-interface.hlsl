// glslang takes a struct's arrays apart, and takes an unknown system value for a plain semantic.
//@ targets spirv
//@ vs_6_0
//@ flags -dialect glslang
//@ has BuiltIn ClipDistance
//@ has Location 3
//@ has SpecId 4
//@ lacks BuiltIn PointSize
//@ snapshot
[[vk::constant_id(4)]] static const float Size = 7;

struct Output {
    float4 position : SV_Position;
    float clip[2] : SV_ClipDistance0;
    float2 pair[2] : PAIR;
    float size : PSIZE;
    float unknown : SV_Unknown;
};

Output main(float4 position : POSITION) {
    Output output = {position, 1, 2, 3, 4, 5, 6, Size, 8};
    return output;
}
