// As in DXC, an element of an array of resources in a struct is a resource of its own, unless an index is computed.
//@ targets dxil
//@ ps_6_0
//@ has Fixed.maps.1 ... t1
//@ has Chosen.maps ... t4 ... 2
//@ lacks Fixed.maps.0
struct Material { Texture2D maps[2]; };
Material Fixed : register(t0);
Material Chosen : register(t4);

float4 main(uint2 at : AT) : SV_Target { return Fixed.maps[1][at] + Chosen.maps[at.x][at]; }
