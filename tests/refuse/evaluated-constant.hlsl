// Only an input can be evaluated at a sample.
//@ targets spirv dxil
//@ ps_6_0

float main(float x : X) : SV_Target {
    float fixed = 1;
    return EvaluateAttributeAtSample(fixed, 0); // error: H0411
}
