// A geometry shader may take a patch. For Vulkan, the primitive with as many vertices stands in.
//@ targets spirv dxil
//@ gs_6_0
//@ dxil has InputPrimitive=patch3
//@ spirv has Triangles

struct Vertex { float4 position : SV_Position; };

[maxvertexcount(1)]
void main(InputPatch<Vertex, 3> patch, inout PointStream<Vertex> stream) { stream.Append(patch[2]); }
