// The runners capture no stream.
//@ targets spirv dxil dxbc glsl
//@ gs_6_0
//@ spirv has OpEmitStreamVertex %uint_1
//@ spirv has InputLinesAdjacency
//@ spirv has Stream 1
//@ dxil has @dx.op.emitStream(i32 97, i8 1)
//@ dxbc has dcl_inputprimitive lineadj
//@ dxbc has emit_stream m1
//@ glsl has layout(lines_adjacency
//@ glsl has EmitStreamVertex(1)
//@ spirv dxbc glsl snapshot

struct First { float4 position : SV_Position; };
struct Second { float value : VALUE; };

[maxvertexcount(2)]
void main(lineadj First ends[4], inout PointStream<First> drawn, inout PointStream<Second> kept) {
    Second value = {ends[3].position.x};
    drawn.Append(ends[1]);
    kept.Append(value);
    kept.RestartStrip();
}
