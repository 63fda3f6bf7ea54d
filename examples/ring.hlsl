// A shader with a bug to trace: its left edge is NaN.
float ring(float x) { return frac(sqrt(x)); }

float4 main(float4 position : SV_Position) : SV_Target
{
    float2 p = position.xy - 2;
    return ring(p.x);
}
