//@ targets spirv
//@ vs_6_0
//@ flags -fvk-invert-y
//@ has %in_var_TRANSFORM Location 0
//@ has %in_var_POSITION Location 3
//@ has %out_var_VISIBLE Flat
//@ has %_arr_float_uint_3
//@ has OpFNegate
//@ snapshot
struct Output
{
    float4 position : SV_Position;
    float2 later : SV_ClipDistance1;
    float earlier : SV_ClipDistance0;
    bool visible : VISIBLE;
};

Output main(float3x4 transform : TRANSFORM, float4 position : POSITION, int vertex : SV_VertexID)
{
    Output output = { mul(transform, position), 1, position.xy, position.z, vertex > 0 };
    return output;
}
