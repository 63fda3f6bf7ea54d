// Engines tell a buffer's kind by the name of its block, so kinds with the same layout do not share one.
//@ targets spirv
//@ has "type.StructuredBuffer.uint"
//@ has "type.RWStructuredBuffer.uint"
//@ has "type.AppendStructuredBuffer.uint"
//@ has "type.ByteAddressBuffer"
//@ has "type.RWByteAddressBuffer"
//@ has "type.ConstantBuffer.Item"
//@ has "type.TextureBuffer.Item"
//@ has "type.PushConstant.Item"
struct Item { uint value; };
StructuredBuffer<uint> A;
RWStructuredBuffer<uint> B;
AppendStructuredBuffer<uint> C;
ByteAddressBuffer D;
RWByteAddressBuffer E;
ConstantBuffer<Item> F;
TextureBuffer<Item> G;
[[vk::push_constant]] Item H;

[numthreads(1, 1, 1)]
void main() {
    C.Append(A[0] + B[0] + D.Load(0) + E.Load(0) + F.value + G.value + H.value);
}
