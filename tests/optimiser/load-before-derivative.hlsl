// A struct that is read before a branch is there for the neighbours that stay outside it.
//@ cs_6_6
//@ targets dxil glsl wgsl
//@ dxil glsl snapshot
struct Vertex { float2 uv; uint isOn; };
StructuredBuffer<Vertex> In : register(t0);   //@ f32 1 0 u32 1   f32 4 0 u32 0   f32 2 0 u32 1   f32 9 0 u32 0
RWStructuredBuffer<float> Out : register(u0); //@ -> 3 0 7 0

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    Vertex vertex = In[lane];
    float slope = 0;
    [branch] if (vertex.isOn) slope = ddx_fine(vertex.uv).x;
    Out[lane] = slope;
}
