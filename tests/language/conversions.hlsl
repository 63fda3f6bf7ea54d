//@ snapshot

StructuredBuffer<float> In : register(t0);    //@ 1.5 -2.5
RWStructuredBuffer<float> Out : register(u0); //@ -> 1.5 -2 3 1 1.5 4 -2.5 0 3
struct Inner { int whole; float2 parts; };
struct Outer : Inner { bool flag; };

[numthreads(1, 1, 1)]
void main() {
    float3 splat = In[0];
    float values[4] = { float2(In[1], 2), 3, splat.z };
    Outer cast = (Outer)values;
    Inner filled = (Inner)In[0];
    float3x3 big = { 1, 2, 3, 4, 5, 6, 7, 8, 9 };
    Out[0] = splat.y;
    Out[1] = ((Inner)cast).whole;
    Out[2] = cast.parts.y;
    Out[3] = cast.flag;
    Out[4] = filled.parts.x;
    Out[5] = ((float2x2)big)[1].x;
    Out[6] = ((float2[2])values)[0].x;
    Out[7] = -1 < (uint)In[0];
    Out[8] = 7 / (int)-In[1];
}
