// The semantics of a primitive's fields win over that of the parameter.
//@ fxc
//@ gs_5_0
//@ lacks OUTER
struct Vertex { float4 at : SV_Position; };

[maxvertexcount(1)]
void main(point Vertex input[1] : OUTER, inout PointStream<Vertex> stream) { stream.Append(input[0]); }
