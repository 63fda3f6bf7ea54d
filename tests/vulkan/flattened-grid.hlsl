// Each element has a binding and a name of its own, and a computed index chooses among them.
//@ targets spirv
//@ flags -fspv-flatten-resource-arrays
//@ ps_6_0
//@ has OpName ... "Maps[1][2]"
//@ has OpSwitch
Texture2D Maps[2][3];

float4 main(uint2 at : AT) : SV_Target { return Maps[at.x][at.y][at]; }
