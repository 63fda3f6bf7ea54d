cbuffer View : register(b1) { float4 corner; };
float4 main() : SV_Position { return corner; }
