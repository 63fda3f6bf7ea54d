// Where there are no 1D textures, these are 2D ones of one row.
//@ dxbc snapshot
Texture1D<float> Line : register(t0);          //@ size=4 10 11 12 13
SamplerState Near : register(s0);              //@ filter=nearest
RWStructuredBuffer<float> Out : register(u0);  //@ -> 12 13 11 4

[numthreads(1, 1, 1)]
void main() {
    uint width;
    Line.GetDimensions(width);
    Out[0] = Line.SampleLevel(Near, 0.6, 0);
    Out[1] = Line.SampleGrad(Near, 0.9, 0.0, 0.0);
    Out[2] = Line[1];
    Out[3] = width;
}
