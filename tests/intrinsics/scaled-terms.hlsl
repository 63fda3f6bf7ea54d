// A term with a constant factor keeps its sign, on whichever side of a sum or a difference it stands.
StructuredBuffer<float2> In : register(t0);    //@ 8 3
RWStructuredBuffer<float4> Out : register(u0); //@ -> -1 17 37 11

[numthreads(1, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    float2 at = In[lane];
    Out[0] = float4(at.y - 0.5 * at.x, at.x + at.y * 3, at.x * 5 - at.y, at.y - at.x * -1.5 - 4);
}
