// A tinted texture, in the language of Direct3D 9.
//     hlslc fxc /Gec /T ps_4_0 /E Shade /Fo shade.cso examples/legacy.fx

sampler2D image;
float4 tint;

float4 Shade(float2 uv : TEXCOORD0) : COLOR { return tex2D(image, uv) * tint; }
