// For DXIL, DXC lays a template's matrix argument out as the command line says, whatever the source says, and its
// `Load` fills a lone matrix row by row.
//@ targets dxil
//@ snapshot
#pragma pack_matrix(row_major)
struct Declared { float2x2 it; };
StructuredBuffer<float2x2> ByPragma : register(t0);            //@ f32 1 2 3 4
StructuredBuffer<row_major float2x2> ByKeyword : register(t1); //@ f32 1 2 3 4
StructuredBuffer<Declared> InStruct : register(t2);            //@ f32 1 2 3 4
#pragma pack_matrix(column_major)
StructuredBuffer<float2x3> Wide : register(t3);                //@ f32 1 2 3 4 5 6
ByteAddressBuffer Bytes : register(t4);                        //@ f32 1 2 3 4 5 6
RWStructuredBuffer<float> Out : register(u0);                  //@ -> 3 3 2  2 4 4

[numthreads(1, 1, 1)]
void main() {
    Out[0] = ByPragma[0][0].y;
    Out[1] = ByKeyword[0][0].y;
    Out[2] = InStruct[0].it[0].y;
    Out[3] = Wide[0][1].x;
    Out[4] = Wide.Load(0)[1].x;
    Out[5] = Bytes.Load<float2x3>(0)[1].x;
}
