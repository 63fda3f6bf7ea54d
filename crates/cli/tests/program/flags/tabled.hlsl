#define TABLE "ResourceName,Binding,Space;picture,t6,3"

Texture2D picture;

float4 main() : SV_Target { return picture[uint2(0, 0)]; }
