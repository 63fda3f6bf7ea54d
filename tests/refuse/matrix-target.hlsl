//@ targets dxil
//@ ps_6_0
float2x2 main() : SV_Target { return 1; } // error: H0505 cannot span render targets
