// Loads and samples reach the right texel of every shape of texture.
//@ wgsl snapshot

Texture1D<float> Line : register(t0);          //@ size=4 mips=2  0..4  10 11
Texture1DArray<uint> Lines : register(t1);     //@ size=2x3  20..26
Texture2D<int2> Plane : register(t2);          //@ size=2x2  30..38
Texture2DArray<float> Planes : register(t3);   //@ size=2x2x2 mips=2  40..48  50 51
Texture3D<float> Volume : register(t4);        //@ size=2x2x2  60..68
TextureCube<float> Cube : register(t5);        //@ size=1x1  70..76
TextureCubeArray<float> Cubes : register(t6);  //@ size=1x1x2  80..92
SamplerState Point : register(s0);             //@
RWTexture3D<float> Written : register(u1);     //@ size=1x1x2  0 0 -> 0 9
RWStructuredBuffer<float> Out : register(u0);  //@ ->

[numthreads(1, 1, 1)]
void main() {
    Out[0] = Line.Load(int2(1, 1));                            //@+ 11
    Out[1] = Lines[uint2(1, 2)];                               //@+ 25
    Out[2] = Plane[uint2(0, 1)].y;                             //@+ 35
    Out[3] = Planes.mips[1][uint3(0, 0, 1)];                   //@+ 51
    Out[4] = Volume[uint3(1, 0, 1)];                           //@+ 65
    Out[5] = Cube.SampleLevel(Point, float3(0, -1, 0), 0);     //@+ 73
    Out[6] = Cubes.SampleLevel(Point, float4(0, 0, 1, 1), 0);  //@+ 90
    Written[uint3(0, 0, 1)] = 9;
}
