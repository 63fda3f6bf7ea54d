// The runners blend nothing.
//@ targets spirv metal wgsl glsl
//@ ps_6_0
//@ spirv has Index 1
//@ metal has color(0), index(1)
//@ wgsl has @location(0) @blend_src(1)
//@ glsl has location = 0, index = 1

struct Sources {
    [[vk::location(0), vk::index(0)]] float4 colour : SV_Target0;
    [[vk::location(0), vk::index(1)]] float4 weight : SV_Target1;
};

Sources main() {
    Sources both = {1, 2, 3, 4, 5, 6, 7, 8};
    return both;
}
