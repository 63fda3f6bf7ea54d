// In a library, an attribute that only one stage has makes a function an entry point of that stage.
//@ targets dxil
//@ lib_6_3
//@ has dx.op.emitStream
//@ has dx.op.storeOutput
struct Vertex { float4 position : SV_Position; };

[maxvertexcount(1)]
void geometry(point Vertex from[1], inout PointStream<Vertex> to) { to.Append(from[0]); }
