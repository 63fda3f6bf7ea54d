// Layouts that no text target has a type for: gaps, matrices that are not square, and members that overlap a row.
//@ spirv flags -fvk-use-dx-layout
//@ metal flags -msl-no-bounds-checks
//@ metal glsl wgsl snapshot
cbuffer Gaps : register(b0) {              //@ f32 0..32
    float4 First : packoffset(c0);
    row_major float2x3 Rows : packoffset(c1);
    float InLastRow : packoffset(c2.w);
    float4 Far : packoffset(c6);
    float2 Late : packoffset(c7.z);
};
struct Packed { float lead; row_major float2x3 rows; column_major float2x3 columns; float3 tail; };
StructuredBuffer<Packed> List : register(t0); //@ f32 0..32
StructuredBuffer<uint> In : register(t1);     //@ 1
RWStructuredBuffer<float> Out : register(u0); //@ -> 10 11 25 31 22 28 26 31 30 5
groupshared float2x3 Shared[2];

[numthreads(1, 1, 1)]
void main() {
    uint one = In[0];
    Out[0] = Rows[one][2], Out[1] = InLastRow, Out[2] = Far[one], Out[3] = Late.y + First.x;
    Out[4] = List[one].rows[one][2], Out[5] = List[one].columns[one][2], Out[6] = List[1].columns[1][one];
    Packed whole = List[one];
    Out[7] = whole.tail.z, Out[8] = List[one].tail[one];
    Shared[one] = List[0].rows;
    Out[9] = Shared[1][one][one];
}
