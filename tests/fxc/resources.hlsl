// Textures and buffers have a `Length`, and a texel may be a struct or a matrix.
//@ fxc
struct Pair { float first, second; };

//@ Texture2D<float> t0: size=3x2 1..7
texture2D<float> Image : register(t0);
StructuredBuffer<int2> List : register(t1);    //@ 0..10
//@ Buffer<float2> t2: 5 6
Buffer<Pair> Pairs : register(t2);
//@ Buffer<float4> t3: 1 2 3 4
Buffer<float2x2> Matrices : register(t3);
RWStructuredBuffer<uint> Out : register(u0);   //@ -> 3 2 5 6 3

[numthreads(1, 1, 1)]
void main() {
    Out[0] = Image.Length.x;
    Out[1] = Image.Length.y;
    Out[2] = List.Length;
    Out[3] = Pairs[0].second;
    Out[4] = Matrices[0]._21;
}
