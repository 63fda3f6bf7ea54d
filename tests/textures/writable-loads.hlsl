// Loads from a typed buffer and from a writable texture.
//@ dxbc glsl snapshot

Buffer<float2> Pairs : register(t0);     //@ 1 2 3 4
RWTexture2D<float> Image : register(u1); //@ size=2x1  5 6
RWStructuredBuffer<float2> Out : register(u0); //@ ->

static uint next = 0;
void put(float2 value) { Out[next++] = value; }

[numthreads(1, 1, 1)]
void main() {
    put(Pairs.Load(1));          //@+ 3 4
    put(Image.Load(int2(1, 0))); //@+ 6 6
}
