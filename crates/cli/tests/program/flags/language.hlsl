#define JOIN(a, b) a##b
#define FIRST one

#ifdef LEGACY
sampler2D old;
float4 main(float2 uv : TEXCOORD) : COLOR { return tex2D(old, uv); }
#elif defined(LENIENT)
float4 main(float4 x : X) : SV_Target { if (x) return 1; return 0; }
#elif defined(UNREACHED)
float slope(float x) { return ddx(x); }
void unused() { WaveMatch(1); }
void main() {}
#elif defined(PARENTHESES)
float main(float x : X) : SV_Target { if (x = 1) return 2; return x; }
#elif defined(STRADDLING)
struct Odd { float first; float3x3 second; float third; };
ConstantBuffer<Odd> odd;
float main() : SV_Target { return odd.third; }
#else
static int JOIN(FIRST, _word) = __HLSL_VERSION;
#warning careful
void main() {}
#endif
