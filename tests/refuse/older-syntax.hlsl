// Syntax that FXC or glslang accept and DXC does not.
//@ ps_6_0
//@ flags -Wno-effects-syntax
float2 shift(float2 by = { 1, 2 }) { return by; } // error: H0201 list in braces
float late {} = 1;                                // error: H0200
sampler bare = sampler_state;                     // error: H0200

float4 main(int k : K) : SV_Target {
    [loop, fastopt] while (k > 9) k--;            // error: H0500 brackets of its own
    switch (k) {
    case 0: return 1;
    default:                                      // error: H0201 needs a statement
    }
    return 0;
}
