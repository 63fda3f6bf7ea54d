// A struct in a raw buffer has no more padding than its `sizeof` counts.
//@ cs_6_2
//@ targets spirv dxil metal glsl wgsl
struct Bounds { float3 low; float3 high; };
struct Node { float weight; Bounds boxes[2]; row_major float2x3 turn; float last; };
ByteAddressBuffer In : register(t1);          //@ f32 0..40
RWStructuredBuffer<float> Out : register(u0); //@ -> 80 20 24 30 34 36 39

[numthreads(1, 1, 1)]
void main() {
    Node node = In.Load<Node>(sizeof(Node));
    float found[] = { sizeof(Node), node.weight, node.boxes[0].high.x, node.boxes[1].high.x, node.turn._12, node.turn._21, node.last };
    for (uint i = 0; i < 7; i++) Out[i] = found[i];
}
