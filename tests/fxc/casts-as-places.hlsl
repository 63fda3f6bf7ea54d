// An output passes through the casts on its argument, and a cast names a corner of a matrix.
//@ fxc
StructuredBuffer<float2> In : register(t0);     //@ 2.75 -6.5
RWStructuredBuffer<float3> Out : register(u0);  //@ -> 2 -6 0   2.75 -6.5 9   1 2 7   3 4 7   7 7 7

void fetch(out float2 value) { value = In[0]; }

[numthreads(1, 1, 1)]
void main() {
    float2 whole;
    float3 longer = 9;
    float3x3 matrix3 = 7;
    fetch((int2)whole);
    fetch((float2)longer);
    (float2x2)matrix3 = float2x2(1, 2, 3, 4);
    Out[0] = float3(whole, 0);
    Out[1] = longer;
    for (int row = 0; row < 3; row++) Out[2 + row] = matrix3[row];
}
