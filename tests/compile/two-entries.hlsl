// One file holds the shaders of two stages, and -D reaches both.
//@ vs_6_0 vertexMain
//@ ps_6_0 pixelMain
//@ flags -D "TINT=float4(1, 0, 0, 1)" -O1
//@ spirv has OpEntryPoint Vertex ... "vertexMain"
//@ spirv has OpEntryPoint Fragment ... "pixelMain"
//@ dxil has define void @pixelMain()
//@ glsl snapshot

float4 vertexMain(float4 position : POSITION) : SV_Position { return position * TINT; }
float4 pixelMain() : SV_Target { return TINT; }
