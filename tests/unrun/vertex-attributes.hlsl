// lavapipe has no barycentrics.
//@ targets spirv dxil
//@ ps_6_1
//@ spirv has PerVertexKHR
//@ spirv has OpAccessChain ... %uint_2
//@ dxil has attributeAtVertex.f32(i32 137, i32 0, i32 0, i8 0, i8 2)

float main(nointerpolation float weight : WEIGHT) : SV_Target { return GetAttributeAtVertex(weight, 2); }
