// What FXC or glslang accept and DXC does not.
//@ ps_6_0
typedef row_major float2x2 Rows;
typedef float2x2 Pair[2];
column_major Rows turned;                          // error: H0306 other orientation
row_major Pair pair;                               // error: H0306 only to a matrix
struct Four { float4 all; };
typedef Four Alias;
struct Alias aliased;                              // error: H0303 is a typedef
struct { float lost; };                            // error: H0310 needs a name
typedef float string;                              // error: H0301
Texture2D twice : register(vs, t1) : register(vs, t2); // error: H0508 conflicts
Texture2D<float> Image;
Texture2DMS<float, 4> Samples;
RWBuffer<uint1> Counts;
void fill(out float4 value) { value = 1; }

float4 main(uint3 at : AT, float4 v : V) : SV_Target {
    float4x1 column = v;
    float2x2 square = v;
    int4 whole;
    float2 two;
    float array[4] = { v };
    v += length(column);                           // error: H0402
    v += lit(v.xy, 1, 1);                          // error: H0402
    v += dst(float1(1), v);                        // error: H0402
    v += (float4)max(square, v);                   // error: H0402
    v += determinant(v);                           // error: H0402
    InterlockedAdd(Counts[0], 1);                  // error: H0402
    v += Image[at];                                // error: H0406 must be a 'uint2'
    fill((float4)whole);                           // error: H0404 pass the variable
    fill(two);                                     // error: H0400 too short
    Four four = array;                             // error: H0400
    Texture2DMS<float> any = Samples;              // error: H0400
    printf("\777");                                // error: H0100 does not name a byte
    [fastopt] [unroll] for (int i = 0; i < 2; i++) v++; // error: H0500 conflicts
    return v;
}
