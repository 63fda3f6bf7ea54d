//@ dxil glsl snapshot
StructuredBuffer<uint> In : register(t0);     //@ 0 1 2
RWStructuredBuffer<float> Out : register(u0); //@ -> 0x7f800000 0xff800000 1

[numthreads(1, 1, 1)]
void main() {
    Out[0] = In[0] ? 1 : asfloat(0x7f800000);
    Out[1] = In[1] ? asfloat(0xff800000) : 1;
    Out[2] = isnan(In[2] ? asfloat(0x7fc00000) : 1);
}
