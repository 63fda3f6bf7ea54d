// Without Direct3D 9's dialect, its texture functions are refused only where they are reached.
//@ ps_6_0

sampler State;
float4 unused(float2 uv) { return tex2D(State, uv); }
float4 used(float2 uv) { return tex2Dlod(State, uv.xyxy); } // error: H0202 -Gec
float4 main(float2 uv : UV) : SV_Target { return used(uv); }
