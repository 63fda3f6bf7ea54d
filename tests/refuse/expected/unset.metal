// Written by hlslc.
// language: Metal 2.0
// entry: fragment main0

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

struct Counter {
    int n;
};

struct main0_in {
    float4 x [[user(X_0)]];
    int4 k [[user(K_0), flat]];
};

struct main0_out {
    float4 target [[color(0)]];
};

static void fill(thread float& y) {
    y = 1.0;
}

static void start(thread Counter& self) {
    self.n = 0;
}

static int first() {
    return 1;
}

fragment main0_out main0(
    main0_in in [[stage_in]])
{
    main0_out out = {};
    float sum = 0.0;
    for (int i = 0; i < in.k.x; i++) {
        sum += in.x[i & 3];
    }
    float2 t = in.x.xy + in.x.xy;
    float4 x = float4(in.x.xyz, 0.0);
    float4 x_1 = float4(t, in.x.zw) + x;
    float last = 0.0;
    for (int j = 0; j < in.k.x; j++) {
        x_1 = select(x_1, float4(last + x_1.x, x_1.yzw), bool4(j > 0));
        last = float(j);
    }
    float t_1 = 0.0;
    fill(t_1);
    Counter t_2 = Counter{};
    start(t_2);
    float4 t_3 = x_1 + sum + 1.0 + t_1 + (in.k.x > 0 ? 1.0 : 0.0) + float(t_2.n);
    out.target = t_3 + float(first());
    return out;
}
