struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
Texture2D<float4> heights : register(t4);

[domain("tri")]
float4 main(Factors factors, float3 at : SV_DomainLocation) : SV_Position { return heights[uint2(at.xy * 8)]; }
