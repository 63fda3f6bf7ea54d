// An array of arrays can be lent to another library, although the validator refuses such a local.
//@ lib_6_5
//@ targets dxil
void fill(inout float2x2 turns[2][3], out float weights[2][3]);

export float last() {
    float2x2 turns[2][3] = (float2x2[2][3])1;
    float weights[2][3];
    fill(turns, weights);
    return turns[1][2]._11 + weights[1][2];
}
