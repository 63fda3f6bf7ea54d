// DXC's DXIL ignores `row_major` on an element type, and `Load` fills a lone matrix by rows. Metal takes the same bytes.
//@ targets dxil metal glsl wgsl
//@ cs_6_2
StructuredBuffer<row_major float2x2> Turns : register(t0); //@ f32 1 2 3 4
ByteAddressBuffer Bytes : register(t1);                    //@ f32 1 2 3 4
RWStructuredBuffer<float> Out : register(u0);              //@ -> 3 2 2

[numthreads(1, 1, 1)]
void main() {
    Out[0] = Turns[0]._12, Out[1] = Turns.Load(0)._12, Out[2] = Bytes.Load<float2x2>(0)._12;
}
