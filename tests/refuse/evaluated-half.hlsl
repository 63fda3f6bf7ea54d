//@ targets spirv
//@ flags -enable-16bit-types
//@ ps_6_2
float4 main(half2 at : AT) : SV_Target { return EvaluateAttributeCentroid(at).y; } // error: H0604 not of 32 bits
