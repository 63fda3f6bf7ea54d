// Multiplying by zero is not folded away where the result is precise.
//@ ps_6_0
//@ spirv has NoContraction
//@ dxil has fmul float
//@ dxbc metal wgsl snapshot
float main(float x : X) : SV_Target {
    precise float product = x * 0.0;
    return product;
}
