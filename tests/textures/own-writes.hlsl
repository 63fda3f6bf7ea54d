// A thread reads what it has just written to a texture. Metal needs a fence for that.
//@ wgsl snapshot
RWTexture2D<float> Image : register(u0);      //@ size=2x1 1 2 -> 5 2
RWStructuredBuffer<float> Out : register(u1); //@ -> 5

[numthreads(1, 1, 1)] void main(uint2 id : SV_DispatchThreadID, uint i : SV_GroupIndex) {
    Image[id] = 5;
    Out[0] = Image[uint2(i, 0)];
}
