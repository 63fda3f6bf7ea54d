// `-exports` that names an entry point exports it as a shader, and as a plain function too.
//@ targets dxil
//@ lib_6_3
//@ flags -exports shade
//@ has define void @shade()
//@ has define <4 x float> @"\01?shade@@
//@ snapshot
[shader("pixel")]
float4 shade(float4 colour : COLOR) : SV_Target { return colour * 2; }
