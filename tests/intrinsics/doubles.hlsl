// Doubles from words and back. The sum needs more bits than a float has.
//@ targets spirv dxil dxbc glsl wgsl
//@ dxbc snapshot

StructuredBuffer<uint2> In : register(t0); //@ 0 0x3ff00001   0 0xc0080000
RWStructuredBuffer<uint2> Out : register(u0); //@ ->

static uint next = 0;
void put(uint2 value) { Out[next++] = value; }

[numthreads(1, 1, 1)]
void main() {
    double a = asdouble(In[0].x, In[0].y), b = asdouble(In[1].x, In[1].y);
    uint2 words;
    asuint(fma(a, a, b), words.x, words.y);
    put(words); //@+ 0xfffff000 0xbffffffd
}
