// Reflection keeps a uniform's initializer, for the application to put in the buffer.
//@ targets dxbc
//@ ps_4_0
//@ has float2 scale; ... Offset: 0 Size: 8
//@ has = 0x3f800000 0x40000000
//@ has int count; ... Offset: 8 Size: 4 [unused]
//@ has = 0x00000007
//@ snapshot
float2 scale = {1, 2};
int count = 7;

float2 main() : SV_Target { return scale; }
