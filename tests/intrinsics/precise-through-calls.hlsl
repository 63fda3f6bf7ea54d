// 2^24 + 1 rounds back to 2^24, and 4097 squared to an even number, unless the sums are reordered or fused.
//@ wgsl snapshot
StructuredBuffer<float> In : register(t0);    //@ 16777216 1 4097 16785408
RWStructuredBuffer<float> Out : register(u0); //@ -> 0 0 0 0 0

float lose(float big, float small) { return (big + small) - big; }
float2 error(float2 root, float2 square) { return root * root - square; }

[numthreads(1, 1, 1)]
void main() {
    precise float lost = lose(In[0], In[1]);
    precise float2 both = error(In[2], In[3]);
    precise float mixed = lerp(In[0], In[1], In[1]) - In[1];
    precise float3 crossed = cross(In[2], In[2].xxx + In[1] - 1);
    Out[0] = lost, Out[1] = both.x, Out[2] = both.y, Out[3] = mixed, Out[4] = crossed.z;
}
