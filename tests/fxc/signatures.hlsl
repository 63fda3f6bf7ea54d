// A field has its struct's interpolation too, and `min10float` keeps its precision.
//@ fxc
//@ ps_5_0
//@ has dcl_input_ps linear noperspective centroid v0.x
//@ has dcl_input_ps constant v1.x
//@ has C 0 x 2 NONE min2_8f
//@ has min10float gain;
//@ snapshot
struct Soft { centroid float value : A; };
struct Hard { linear float value : B; };
min10float gain;

float main(noperspective Soft a, nointerpolation Hard b, min10float c : C) : SV_Target {
    return a.value + b.value + c * gain + GetRenderTargetSampleCount()[0];
}
