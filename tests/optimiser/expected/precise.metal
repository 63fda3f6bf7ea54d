// Written by hlslc.
// language: Metal 2.0
// entry: fragment main0

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

#if __METAL_VERSION__ >= 320
template <typename T>
static T precise_multiply(T a, T b) {
#pragma METAL fp math_mode(safe)
#pragma METAL fp contract(off)
    return a * b;
}
#else
template <typename T>
[[clang::optnone]] static T precise_multiply(T a, T b) {
    return fma(a, b, T(-0.0));
}
#endif

struct main0_in {
    float4 x [[user(X_0)]];
};

struct main0_out {
    float4 target [[color(0)]];
};

fragment main0_out main0(
    main0_in in [[stage_in]])
{
    main0_out out = {};
    out.target = float4(precise_multiply(in.x.x, 0.0), 0.0, 0.0, 0.0);
    return out;
}
